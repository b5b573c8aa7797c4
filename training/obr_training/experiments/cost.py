"""What one run of a model costs."""

import time
import timeit
from statistics import median
from typing import Any

import torch
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from obr_ros.core.trained import Model
from obr_ros.core.types import Floats

TIMED_RUNS = 21


def size_of(network: nn.Module, example: Floats) -> dict[str, Any]:
    # The counter cannot see into the fused kernels of LSTMs and attention.
    with (
        torch.backends.mkldnn.flags(enabled=False, allow_tf32=None),
        sdpa_kernel(SDPBackend.MATH),
        FlopCounterMode(display=False) as counter,
    ):
        network(torch.from_numpy(example[None]))
    parameters = sum(each.numel() for each in network.parameters())
    return {"parameters": parameters, "multiply_adds": counter.get_total_flops() // 2}


def cpu_ms(model: Model, example: Floats) -> float:
    """One thread's CPU time, to which the other trials on the machine add little."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    times_s = timeit.repeat(lambda: model(example), timer=time.thread_time, repeat=TIMED_RUNS, number=1)
    torch.set_num_threads(threads)
    return 1000 * median(times_s)
