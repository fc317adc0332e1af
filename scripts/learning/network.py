"""One member of the boundary tagger, in PyTorch. The package applies the same network with numpy."""

from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import nn

from oovtrans.candidates.tagger import rows_in

if TYPE_CHECKING:
    from learning.tagger import Lesson

EMBEDDING, HIDDEN, SECOND = 8, 96, 32
BATCH = 128
WORD_DROPOUT = 0.2


class Network(nn.Module):
    def __init__(self, vocabulary: np.ndarray, lessons: list["Lesson"], seed: int) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.vocabulary, self.random = vocabulary, np.random.default_rng(seed)
        sample = np.concatenate([lesson.numbers for lesson in lessons[::5]]).astype(np.float32)
        self.mean, self.spread = torch.tensor(sample.mean(axis=0)), torch.tensor(sample.std(axis=0) + 0.05)
        self.words = nn.Embedding(len(vocabulary), EMBEDDING)
        nn.init.normal_(self.words.weight, std=0.05)
        inputs = sample.shape[1] + EMBEDDING * lessons[0].hashes.shape[1]
        self.first, self.second, self.last = nn.Linear(inputs, HIDDEN), nn.Linear(HIDDEN, SECOND), nn.Linear(SECOND, 1)
        self.dropout = nn.Dropout(0.15)

    def forward(self, numbers: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        inputs = torch.cat([(numbers - self.mean) / self.spread, self.words(rows).flatten(1)], dim=1)
        return self.last(self.second(self.dropout(self.first(inputs).relu())).relu())[:, 0]

    def fit(self, lessons: list["Lesson"], epochs: int, rate: float = 4e-3, batch: int = BATCH) -> None:
        """Raise the chance of a window's right spans together or, where it has none, the chance of none."""
        sizes, weights, numbers, hashes, right = map(np.concatenate, zip(*lessons, strict=True))
        rows, offsets = rows_in(self.vocabulary, hashes).astype(np.int32), np.cumsum(sizes) - sizes
        steps = -(-len(sizes) // batch)
        optimiser = torch.optim.AdamW(self.parameters(), rate, weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=epochs * steps, pct_start=0.1)
        for _ in range(epochs):
            for chosen in np.array_split(self.random.permutation(len(sizes)), steps):
                window = np.repeat(np.arange(len(chosen)), sizes[chosen])
                spans = np.arange(len(window)) + (offsets[chosen] - np.cumsum(sizes[chosen]) + sizes[chosen])[window]
                known = rows[spans] * (self.random.random((len(spans), rows.shape[1]), np.float32) > WORD_DROPOUT)
                odds = self(torch.from_numpy(numbers[spans]).float(), torch.from_numpy(known)).clamp(-30, 30).exp()
                zero, owner = torch.zeros(len(chosen)), torch.from_numpy(window)
                total, wanted = (
                    zero.index_add(0, owner, odds),
                    zero.index_add(0, owner, odds * torch.tensor(right[spans])),
                )
                loss = (total.log1p() - torch.where(wanted > 0, wanted, 1).log()) * torch.tensor(weights[chosen])
                optimiser.zero_grad()
                loss.mean().backward()
                optimiser.step()
                schedule.step()

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        """The weights under the names of `Tagger`, with the standardisation folded into the first layer."""
        on_numbers = self.first.weight.T[: len(self.mean)] / self.spread[:, None]
        tensors = {
            "embeddings": self.words.weight,
            "on_numbers": on_numbers,
            "on_words": self.first.weight.T[len(self.mean) :],
            "first_bias": (self.first.bias - self.mean @ on_numbers)[None],
            "second": self.second.weight.T,
            "second_bias": self.second.bias[None],
            "last": self.last.weight.T,
            "last_bias": self.last.bias[None],
        }
        return {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}
