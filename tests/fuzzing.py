"""Feeds our parsers damaged and repetitive copies of real samples, under a cap on time and memory.

    python tests/fuzzing.py reports --seconds 600 [--seed N] [--samples FOLDER] [--save FOLDER]

It exits 1 if any input raised an exception or reached a cap. A refusal is an answer.
"""

import argparse
import ast
import contextlib
import itertools
import json
import random
import re
import resource
import signal
import sys
import time
import traceback
from pathlib import Path

import msgspec

from paddle_repro import crash
from paddle_repro.errors import BadInput
from paddle_repro.workflows.diff.changes import output_changes
from paddle_repro.workflows.diff.outputs import Tolerance, differing_lines
from paddle_repro.workflows.diff.printed import read_lines
from paddle_repro.workflows.triage import folder
from paddle_repro.workflows.triage.drafting.runnable import make_runnable
from paddle_repro.workflows.triage.drafting.script import draft_script, probing_script
from paddle_repro.workflows.triage.reading import values
from paddle_repro.workflows.triage.reading.report import read_report

TESTS = Path(__file__).parent
REPORTS = ("workflows/triage/reports/*.md",)
LOGS = ("crash/pastes/*.txt", "crash/trials/*/*.log")
# Linear work on the longest input takes up to a dozen seconds, and quadratic work longer.
CPU_SECONDS, MEMORY = 20, 2 << 30
SHORT_RUN, LONG_RUN = 12_000, 200_000  # characters of one repetition
ODD = (
    *" \t\n\r\f\v\0\x1b\x85\xa0\u2028\ufeff\\\"'`#%{}[]()<>,.;:=-+*/@_|$!?0179ejx²٣１µſİ错😀",
    *("\n\n", "\n    ", "\\\n", "```", "\n```python\n", '"""', ">>> ", "... ", "<!--", "\x1b["),
    *("nan", "inf", "1e999", "1e-9999", "9" * 400, "0x", "Tensor(", "shape=[", "dtype=", "; "),
    *("print(", "print()", "*x", "torch.", "paddle.", "x.cuda()", "if x: ", "lambda: ", "yield "),
    *("\ntry:\n ", "\nexcept Exception as e:\n print(e)\n", "\ndef f():\n ", "expected ", 'f"{'),
)
PRINTED = """\
epoch 1 step 20 loss: 0.693147 acc 0.5, batch_cost: 0.31 s, ips: 12.5 samples/s eta 0:01:02
saved /tmp/a1/m.pdparams at 2024-01-02 10:11:12 <Layer at 0x7f01> v2.6.2 耗时 3 秒
Tensor(shape=[2, 2], dtype=float32, place=Place(cpu), stop_gradient=True,
       [[1.50000000, -inf.     ],
        [nan       , 1.2e-07   ]])
array([(1+2j), ..., 3.], dtype=complex64) tensor([True, False], device='cuda:0') np.float32(3.0)
 50%|#####     | 1/2 [00:01<00:01,  1.00it/s]\rtrain.py:3: UserWarning: slow
  warn("slow")
"""


def feed_report(text, original):
    report = read_report(text)
    runnable = make_runnable(report)
    shown = [value.text for _, _, value in itertools.islice(values.find_values(original), 9)]
    log = "".join(f"paddle-repro printed: {json.dumps(one)}\n" for one in enumerate(shown))
    for logs in ((), [log]):
        draft = draft_script(runnable, logs)
        ast.parse(draft.script)
    ast.parse(probing_script(runnable))
    folder.folder_files(report, draft, folder.symptoms_of(draft))


def feed_values(text, original):
    one, other = read_lines(text), read_lines(original)
    assert not differing_lines([one], [one], Tolerance())
    for before, after in (([one], [other]), ([other, other], [one, other])):
        list(output_changes(differing_lines(before, after, Tolerance())))
    found = [value for _, _, value in values.find_values(text)]
    for a, b in itertools.pairwise([values.read_value(text[:3000]), *found]):
        assert values.agree(b, b)
        values.agree(a, b)
        values.differ(a, b)


def feed_log(text, original):
    ending = {"exit_code": 1, "stopped": None, "sources": {"repro.py": original}}
    found = [
        crash.read_paste(text.encode()),
        crash.read_trial(text, signal="SIGSEGV", uncaught="", **ending),
        crash.read_trial("", signal=None, uncaught=text, **ending),
    ]
    for a, b in itertools.product(filter(None, found), repeat=2):
        assert crash.same_failure(a, b) == crash.same_failure(b, a)
        assert a.line.isprintable() and msgspec.json.encode(a)
        if symptom := crash.symptom_of(a):
            assert 0 <= crash.score(symptom, b) <= 1


PARSERS = {
    "reports": (feed_report, REPORTS, []),
    "values": (feed_values, REPORTS, [PRINTED] * 20),
    "logs": (feed_log, LOGS, []),
}


def damaged(text, samples, chance):
    """With a few of its characters, words or lines dropped, doubled or replaced."""
    for _ in range(chance.choice((1, 1, 2, 4, 8))):
        unit = chance.choice((r"(?s).", r"\w+|\W", r".*\n|.+"))
        parts = re.findall(unit, text)
        foreign = re.findall(unit, chance.choice(samples))
        at, taken = chance.randint(0, len(parts)), chance.randint(0, len(foreign))
        new = ([], parts[at : at + 2] * 2, foreign[taken : taken + 3], [chance.choice(ODD)])
        parts[at : at + chance.choice((0, 0, 1, 3))] = chance.choice(new)
        text = "".join(parts)
    return text


def repeated(text, chance):
    """A function from a length to the text with a run of that length in it."""
    at = chance.choice([found.start() for found in re.finditer(r"\w+|\W|\Z", text)])
    own = text[at : at + chance.choice((1, 1, 2, 3, 5, 9, 20, 80, 400))]
    piece = chance.choice((own, own, chance.choice(ODD), own + chance.choice(ODD))) or " "
    return lambda length: text[:at] + piece * (length // len(piece)) + text[at:]


def inputs(samples, chance):
    """Each with its sample. One in ten has a repetition, and the costliest of those grow."""
    costs = [0.0]
    while True:
        original = chance.choice(samples)
        text = damaged(original, samples, chance)
        if chance.random() > 0.1:
            yield text, original
            continue
        with_run, began = repeated(text, chance), time.process_time()
        yield with_run(SHORT_RUN), original
        costs.append(time.process_time() - began)
        if len(costs) > 20 and costs[-1] > sorted(costs)[-len(costs) // 20]:
            yield with_run(LONG_RUN), original


def fault_in(feed, text, original):
    """What went wrong and where, if anything did."""
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        with contextlib.suppress(BadInput):
            feed(text, original)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if "/paddle_repro/" in frame.filename] or frames[1:2]
        return f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def time_out(*_):
    raise TimeoutError


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parser", choices=PARSERS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--inputs", type=int, help="stop after this many")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--samples", type=Path, action="append", default=[], help="a folder")
    parser.add_argument("--save", type=Path, help="a folder for the first input of each fault")
    options = parser.parse_args()
    feed, patterns, samples = PARSERS[options.parser]
    paths = [path for pattern in patterns for path in TESTS.glob(pattern)]
    paths += [path for more in options.samples for path in more.iterdir() if path.is_file()]
    samples = samples + [crash.decode(path.read_bytes())[:20_000] for path in sorted(paths)]

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGVTALRM, time_out)
    end, faults, tried = time.monotonic() + options.seconds, set(), 0
    for text, original in inputs(samples, random.Random(options.seed)):
        tried += 1
        if (fault := fault_in(feed, text, original)) and fault not in faults:
            faults.add(fault)
            print(f"input {tried}: {fault}", flush=True)
            if options.save:
                options.save.mkdir(parents=True, exist_ok=True)
                (options.save / f"{options.parser}-{tried}.txt").write_bytes(text.encode())
        if tried == options.inputs or time.monotonic() > end:
            break
    print(f"{tried} inputs, {time.process_time():.0f} CPU seconds, {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
