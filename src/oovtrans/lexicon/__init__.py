"""What is known of words before any search: dictionary, word table and transliteration."""
