"""A fingerprint of decoded sound, which is the same at any sample rate and depth.

In base 64, it is the number of channels, the silence at the start in hundredths of a second, and 32 windows spread over
what lies between that and the silence at the end. A window is the level of the first and of the last channel, then of
16 bands of pitch in all channels together, in half decibels above -100 dB.
"""

from __future__ import annotations

import binascii
import cmath
import itertools
import math
import operator
from typing import Any, Callable, List, Sequence

SOUND_WINDOWS = 32
SOUND_BANDS = 16
# A window is resampled to so many samples at this rate, which is 128 ms.
SOUND_WINDOW_SAMPLES = 1024
SOUND_RATE = 8000
SOUND_RATE_LIMIT = 768_000
SOUND_CHANNEL_LIMIT = 8
# In half decibels: how far below the loudest a window or band is still heard, and how far two may be apart.
SOUND_WINDOW_DEPTH = 70
SOUND_BAND_DEPTH = 40
SOUND_WORST_WINDOW = 8
SOUND_MEAN = 2
# Some programs halve the power of a channel that they copy or mix, and some do not.
SOUND_MIXING_GAINS = (0, -6, 6)
# Decoders differ in the silence that they leave at both ends. It is looked for in one second, and lies below this.
SOUND_SILENCE = 0.003
SOUND_LEAD_LEEWAY = 10

# From a first sample and a count to each channel's samples, between -1 and 1.
SampleReader = Callable[[int, int], List[List[float]]]


def sound_fingerprint(read: SampleReader, sample_count: int, rate: int) -> str:
    length = max(1, rate * SOUND_WINDOW_SAMPLES // SOUND_RATE)
    taper = [math.sin(math.pi * (index + 0.5) / SOUND_WINDOW_SAMPLES) ** 2 for index in range(SOUND_WINDOW_SAMPLES)]
    second = min(rate, sample_count)
    opening = read(0, second)
    lead = sound_silence(opening)
    ending = read(sample_count - second, second)
    span = sample_count - lead - sound_silence([samples[::-1] for samples in ending])
    powers = []
    for window in range(SOUND_WINDOWS):
        start = lead + max(0, span - length) * window // (SOUND_WINDOWS - 1)
        channels = [sound_resampled(samples, length) for samples in read(start, min(length, span))]
        channels = [list(map(operator.mul, samples, taper)) for samples in channels]
        powers += [math.fsum(x * x for x in channels[side]) / SOUND_WINDOW_SAMPLES for side in (0, -1)]
        powers += sound_bands([math.fsum(samples) / len(channels) for samples in zip(*channels)])
    levels = bytes(min(255, round(20 * math.log10(max(power, 1e-10)) + 200)) for power in powers)
    return binascii.b2a_base64(bytes([len(opening), 100 * lead // rate]) + levels, newline=False).decode()


def sound_silence(channels: list[list[float]]) -> int:
    """How many samples come before the first sound. None count if no sound comes."""
    peaks = (max(map(abs, samples)) for samples in zip(*channels))
    return next((index for index, peak in enumerate(peaks) if peak > SOUND_SILENCE), 0)


def sound_resampled(samples: list[float], length: int) -> list[float]:
    """The means of equal stretches of a window that is `length` samples long."""
    samples = samples + [0.0] * (length + 1 - len(samples))
    totals = [0.0, *itertools.accumulate(samples)]
    step = length / SOUND_WINDOW_SAMPLES
    edges = [index * step for index in range(SOUND_WINDOW_SAMPLES + 1)]
    areas = [totals[int(edge)] + samples[int(edge)] * (edge % 1) for edge in edges]
    return [(after - before) / step for before, after in zip(areas, areas[1:])]


def sound_spectrum(samples: Sequence[complex], turns: list[complex]) -> list[complex]:
    """The fast Fourier transform. `turns` are half the roots of unity."""
    if len(samples) == 2:
        return [samples[0] + samples[1], samples[0] - samples[1]]
    evens, odds = (sound_spectrum(samples[start::2], turns[::2]) for start in (0, 1))
    odds = list(map(operator.mul, odds, turns))
    return [*map(operator.add, evens, odds), *map(operator.sub, evens, odds)]


def sound_bands(samples: list[float]) -> list[float]:
    """Bands a third of an octave apart, from 80 Hz. A pitch between two is shared, so no small shift is a jump."""
    count = len(samples)
    spectrum = sound_spectrum(samples, [cmath.exp(-2j * math.pi * index / count) for index in range(count // 2)])
    bands = [0.0] * (SOUND_BANDS + 1)
    for index in range(3, count * 2 // 5):
        hertz = index * SOUND_RATE / count
        band, share = divmod(min(max(3 * math.log2(hertz / 80), 0), SOUND_BANDS - 1), 1)
        power = 2 * abs(spectrum[index] / count) ** 2
        bands[int(band)] += power * (1 - share)
        bands[int(band) + 1] += power * share
    return bands[:SOUND_BANDS]


def sounds_are_alike(found: Any, wanted: Any) -> bool:
    try:
        found, wanted = binascii.a2b_base64(found), binascii.a2b_base64(wanted)
    except (TypeError, ValueError):
        return False
    if not len(found) == len(wanted) == 2 + SOUND_WINDOWS * (2 + SOUND_BANDS):
        return False
    found_channels, found_lead, *found_levels = found
    wanted_channels, wanted_lead, *wanted_levels = wanted
    if abs(found_lead - wanted_lead) > SOUND_LEAD_LEEWAY:
        return False
    for gain in (0,) if found_channels == wanted_channels else SOUND_MIXING_GAINS:
        # Silence stays silence.
        amplified = [level + gain if level else 0 for level in found_levels]
        if sound_levels_are_alike(amplified, wanted_levels):
            return True
    return False


def sound_levels_are_alike(found: Sequence[int], wanted: Sequence[int]) -> bool:
    """No window may be 4 dB off in its levels or its bands, nor all of them 1 dB on average."""
    size = 2 + SOUND_BANDS
    floor = max(wanted) - SOUND_WINDOW_DEPTH
    distances = []
    for start in range(0, len(wanted), size):
        pairs = list(zip(found[start : start + size], wanted[start : start + size]))
        window_floor = max(floor, max(map(max, pairs)) - SOUND_BAND_DEPTH)
        distance = max(sound_distance(part, window_floor) for part in (pairs[:2], pairs[2:]))
        if max(map(max, pairs)) > floor:
            distances.append(distance)
    return max(distances) <= SOUND_WORST_WINDOW and math.fsum(distances) <= SOUND_MEAN * len(distances)


def sound_distance(pairs: list[tuple[int, int]], floor: int) -> float:
    """The mean distance between the levels that can be heard."""
    heard = [max(pair) - max(min(pair), floor) for pair in pairs if max(pair) > floor]
    return sum(heard) / max(len(heard), 1)
