"""One member of the boundary tagger, in PyTorch. The package applies the same network with numpy."""

import numpy as np
import torch
from torch import nn

from learning.lessons import Lesson
from oovtrans.tagging.tagger import rows_in

EMBEDDING, HIDDEN, SECOND = 8, 96, 32
LINK_NUMBERS = 84  # the last columns of a span's numbers, from features/coverage.py
WORD_DROPOUT = 0.2
_CHUNK = 20_000


class Network(nn.Module):
    def __init__(self, vocabulary: np.ndarray, lesson: Lesson, seed: int) -> None:
        super().__init__()
        torch.manual_seed(seed)
        torch.set_num_threads(1)  # the matrices are too small to share out
        self.vocabulary, self.random = vocabulary, np.random.default_rng(seed)
        sample = lesson.numbers[::5].astype(np.float32)
        self.mean, self.spread = torch.tensor(sample.mean(axis=0)), torch.tensor(sample.std(axis=0) + 0.05)
        self.words = nn.Embedding(len(vocabulary), EMBEDDING)
        nn.init.normal_(self.words.weight, std=0.05)
        inputs = sample.shape[1] + EMBEDDING * lesson.hashes.shape[1]
        self.first, self.second, self.last = nn.Linear(inputs, HIDDEN), nn.Linear(HIDDEN, SECOND), nn.Linear(SECOND, 1)
        self.dropout = nn.Dropout(0.15)

    def forward(self, numbers: torch.Tensor, rows: np.ndarray) -> torch.Tensor:
        """Each span's odds against "none of them"."""
        inputs = torch.cat([(numbers - self.mean) / self.spread, self.words(torch.from_numpy(rows)).flatten(1)], dim=1)
        return self.last(self.second(self.dropout(self.first(inputs).relu())).relu())[:, 0].clamp(-30, 30).exp()

    def _rows(self, lesson: Lesson) -> np.ndarray:
        chunks = np.split(lesson.hashes, range(_CHUNK, len(lesson.hashes), _CHUNK))
        return np.concatenate([rows_in(self.vocabulary, chunk).astype(np.int32) for chunk in chunks])

    @torch.no_grad()
    def odds(self, lesson: Lesson) -> np.ndarray:
        self.eval()
        rows, numbers = self._rows(lesson), torch.from_numpy(lesson.numbers)
        chunks = (slice(at, at + _CHUNK) for at in range(0, len(rows), _CHUNK))
        return torch.cat([self(numbers[chunk].float(), rows[chunk]) for chunk in chunks]).double().numpy()

    def fit(self, lesson: Lesson, epochs: int, rate: float = 4e-3, batch: int = 128, blind: float = 0) -> None:
        """Raise the chance of a window's right spans together or, where it has none, the chance of none.

        A share `blind` of the windows is shown without its links to the English, so that the words must find the edges.
        """
        sizes, rows, weighed = lesson.sizes, self._rows(lesson), np.flatnonzero(lesson.weights)
        offsets, steps = np.cumsum(sizes) - sizes, -(-len(weighed) // batch)
        optimiser = torch.optim.AdamW(self.parameters(), rate, weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=epochs * steps, pct_start=0.1)
        for _ in range(epochs):
            for chosen in np.array_split(self.random.permutation(weighed), steps):
                window = np.repeat(np.arange(len(chosen)), sizes[chosen])
                spans = np.arange(len(window)) + (offsets[chosen] - np.cumsum(sizes[chosen]) + sizes[chosen])[window]
                known = rows[spans] * (self.random.random((len(spans), rows.shape[1]), np.float32) > WORD_DROPOUT)
                shown = torch.from_numpy(lesson.numbers[spans]).float()
                shown[(self.random.random(len(chosen)) < blind)[window], -LINK_NUMBERS:] = self.mean[-LINK_NUMBERS:]
                odds, zero, owner = self(shown, known), torch.zeros(len(chosen)), torch.from_numpy(window)
                total = zero.index_add(0, owner, odds)
                wanted = zero.index_add(0, owner, odds * torch.tensor(lesson.right[spans]))
                loss = (total.log1p() - torch.where(wanted > 0, wanted, 1).log()) * torch.tensor(lesson.weights[chosen])
                optimiser.zero_grad()
                loss.mean().backward()
                optimiser.step()
                schedule.step()

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        """The weights under the names of `Tagger`. The first layer takes in the inputs' scaling."""
        on_numbers = self.first.weight.T[: len(self.mean)] / self.spread[:, None]
        step = self.words.weight.abs().max() / 63
        tensors = {
            "on_numbers": on_numbers,
            "on_words": self.first.weight.T[len(self.mean) :] * step,
            "first_bias": (self.first.bias - self.mean @ on_numbers)[None],
            "second": self.second.weight.T,
            "second_bias": self.second.bias[None],
            "last": self.last.weight.T,
            "last_bias": self.last.bias[None],
        }
        arrays = {name: tensor.detach().contiguous().numpy() for name, tensor in tensors.items()}
        return arrays | {"embeddings": (self.words.weight / step).round().to(torch.int8).numpy()}
