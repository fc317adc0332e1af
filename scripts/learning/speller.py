"""Trains the speller on the names that the sounds step aligned."""

import json
import zlib
from collections import Counter

import numpy as np
import torch
from torch import nn

from learning.material import Material
from oovtrans.lexicon import speller
from oovtrans.lexicon.speller import SYMBOLS, letter_inputs

LETTER, CHAR, HIDDEN, SECOND = 20, 32, 512, 192
EPOCHS, BATCH = 10, 512
LEAST_USES = 8


def is_held_out(word: str) -> bool:
    return zlib.crc32(word.encode()) % 100 == 0


def learn(material: Material) -> None:
    names = json.loads((material.work / "names.json").read_text(encoding="utf-8"))
    uses = Counter((len(group), char) for groups, chars, _ in names for group, char in zip(groups, chars, strict=True))
    units = {unit: at for at, unit in enumerate(sorted(unit for unit, n in uses.items() if n >= LEAST_USES))}
    chars = {char: at for at, char in enumerate(["", *sorted({char for _, char in units})])}
    rows = []
    for groups, written, styles in names:
        word, steps = "".join(groups), [(len(group), char) for group, char in zip(groups, written, strict=True)]
        if all(step in units for step in steps) and not is_held_out(word):
            before = [0, 0, *(chars[char] for char in written)]
            rows += [
                [*letter_inputs(word, len("".join(groups[:at])), style), *before[at : at + 2], units[step]]
                for at, step in enumerate(steps)
                for style in styles
            ]

    torch.manual_seed(0)
    torch.set_num_threads(1)
    table = torch.tensor(rows)
    letters, written = nn.Embedding(SYMBOLS, LETTER), nn.Embedding(len(chars), CHAR)
    first = nn.Linear((table.shape[1] - 3) * LETTER + 2 * CHAR, HIDDEN)
    second, last = nn.Linear(HIDDEN, SECOND), nn.Linear(SECOND, len(units))
    layers = nn.Sequential(first, nn.ReLU(), nn.Dropout(0.2), second, nn.ReLU(), last)
    parameters = list(nn.ModuleList([letters, written, layers]).parameters())
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, pct_start=0.15, total_steps=EPOCHS * -(-len(rows) // BATCH)
    )
    for _ in range(EPOCHS):
        for batch in table[torch.randperm(len(rows))].split(BATCH):
            inputs = torch.cat([letters(batch[:, :-3]).flatten(1), written(batch[:, -3:-1]).flatten(1)], dim=1)
            optimiser.zero_grad()
            nn.functional.cross_entropy(layers(inputs), batch[:, -1]).backward()
            optimiser.step()
            schedule.step()

    weights = {"letters": letters.weight, "written": written.weight}
    for name, layer in ("first", first), ("second", second), ("last", last):
        weights |= {name: layer.weight.T.contiguous(), f"{name}_bias": layer.bias}
    np.savez(
        speller.FILE,
        chars=[*chars],
        unit_sizes=np.array([size for size, _ in units], np.int16),
        unit_chars=np.array([chars[char] for _, char in units], np.int16),
        **{name: tensor.detach().half().numpy() for name, tensor in weights.items()},
    )
