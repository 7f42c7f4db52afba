"""Where a reporter ran their code: the release, the platform, the device and the settings."""

import re

import msgspec

from paddle_repro.model.releases import is_release
from paddle_repro.workflows.triage.reading.cues import RIGHT, WRONG

_FLAGS = re.IGNORECASE | re.ASCII
_VERSION = (
    r"(\d\.\d{1,9}(?:\.\d{1,9})?(?:[-. ]?(?:rc|beta|alpha|a|b)\d{0,9}(?![a-z]))?)"
    r"(\.dev\d+|\.post\d{8})?"
)
_BETWEEN = r"(?:\W{0,4}(?:version|版本号?|__version__)\)?)?[^\w\n(（/]{0,24}(?:(?:[为是]|is)\s?)?v?"
_PADDLE = r"(?<![\w.])(?:paddle ?paddle|paddle(?:[-_ ]?lite)?|飞桨|框架)(?:[-_ ][gc]pu)?"
_NAMED = re.compile(rf"{_PADDLE}{_BETWEEN}{_VERSION}", _FLAGS)
_ASKED = re.compile(rf"paddle\.(?:__version__|version\.full_version)\)?\s++(?:\S++ )?'?{_VERSION}")
# A version that no other name claims: "Version 3.0.0", "Using 2.6.2", "在 2.5.2 上".
_UNNAMED = re.compile(
    r"(?:(?:^|[^\w\s])\s{0,4}(?:version|release|版本号?)\n{0,2}|\b(?:using|on|in|with|since|to|and)|[在用到])"
    rf"[^\w\n(（/]{{0,4}}v?(?=[123]\.\d\.\d|[123]\.\d ?(?:版本|上)){_VERSION}(?![\d.]\d)"
    r"|(?:^(?=[123]\.\d\.\d[,， ])"
    r"|(?<![\w.] )(?<![\w.])(?=[123]\.\d\.\d ?(?:版本|上|[,，] ?[CG]PU)))"
    rf"{_VERSION}",
    _FLAGS | re.MULTILINE,
)
_OTHER_SOFTWARE = re.compile(
    r"(?:python|torch|numpy|cuda|cudnn|tensorflow|gcc|paddle\w+)\W*\Z", _FLAGS
)
_DEVELOPMENT = re.compile(r"\b(?:develop|nightly|dev|built from source)\b|源码编译|开发版", _FLAGS)
_NUMPY = re.compile(
    rf"(?<![\w.-])numpy{_BETWEEN}(?<![<>]=)(?<![<>])"
    # `numpy: 1.5` is what a script printed.
    r"(1\.[12]\d(?:\.\d+)?|2\.\d\.\d+|(?<![:：])(?<![:：] )2\.\d|(?<=[本号n][:：])2\.\d)(?!\d)"
    r"|(?:np|numpy)\.__version__\)?\s++'?([12]\.\d+\.\d+)",
    _FLAGS,
)
_SYSTEMS = {
    "android": r"\bandroid\b",
    "macos": r"\bmac ?os|\bos ?x\b|\bdarwin\b|\.dylib\b",
    "windows": r"\bwindows\b|\bwin ?1[01]\b|\b[A-Z]:\\",
    "linux": r"linux|ubuntu|centos|debian|\.so\b|__libc_start_main|core dumped|/usr/|/home/",
}
_ARM = r"aarch64|arm64|armv8|apple (?:m\d|silicon)"
_GPU = re.compile(
    r"(?<![a-z/])(?:[gxn]pu|cuda|cudnn|dcu)(?![a-z/])|CUDAPlace|GPUContext|\.cu:\d"
    r"|\b(?:[vah]100|a10|a800|t4|rtx|gtx|[234]0[6-9]0 ?ti|[34]090)\b|显卡|昆仑|昇腾",
    _FLAGS,
)
_NO_GPU = re.compile(
    r"(?:\bno|without(?: a)?|没有|无|不用)\s?(?:gpu|cuda)"
    r"|(?:cud\w{1,20}|[gx]pu\w{0,20})(?: version)?[:：] ?(?:N/A|none|false|no\b|无)"
    r"|is_compiled_with_cuda",
    _FLAGS,
)
_GPU_USED = re.compile(r"Place\([gxn]pu|CUDAPlace|GPUContext|GPU\w{1,80}Kernel|\.cu:\d|CUDA error")
_CPU_USED = re.compile(r"Place\(cpu\)|CPUPlace|CPUContext|CPU/GPU\W{1,3}(?i:cpu)")
_CPU = re.compile(r"(?<![a-z/])cpu(?![a-z/]|\s?[:：])", _FLAGS)
_FLAG = re.compile(r"""(FLAGS_\w{1,100})=["']?([\w.,:-]+)""", re.ASCII)
_OTHERS = r"(?:numpy|scipy|(?:py)?torch|tensorflow)"
_LIKE_OTHERS = (
    rf"\b(?:match(?:es)?|agrees? with|consistent with|same as) {_OTHERS}"
    rf"|{_OTHERS} ?(?:的?结果)?(?:一致|相同|一样)"
)
_UNLIKE_OTHERS = (
    rf"(?:not|n't) (?:match|agree with) {_OTHERS}|{_OTHERS} ?(?:的?结果)?不(?:一致|同|一样)"
)
_AVOIDS = re.compile(r"work ?around|avoid|goes away|disappears|fixes|规避|绕过|解决|消失", _FLAGS)
_OWN_PADDLE_FILE = re.compile(
    r"(?m)^(?!.*-packages).*(?:File \"|python3? |from '|named |called |saved? as "
    r"|名为|文件名?[是为叫]?)"
    r"[`\s]?(?:[^\s\"']{0,200}[/\\])?paddle\.py\b"
)


class Setup(msgspec.Struct, frozen=True):
    releases: tuple[str, ...] = ()  # those that the report blames, the likeliest first
    is_development: bool = False  # a nightly, or a build of develop
    platform: str = ""
    device: str = ""  # gpu stands for any accelerator
    right_device: str = ""  # the one whose result is right, where two are compared
    numpy: str = ""
    flags: tuple[tuple[str, str], ...] = ()
    shadows_paddle: bool = False  # their own file is called paddle.py

    @property
    def numpy_requirement(self) -> str:
        return f"numpy=={self.numpy}" + ("" if self.numpy.count(".") == 2 else ".*")


def read_setup(report: str, prose: str, code: str) -> Setup:
    """`prose` is the report without its code and its blocks."""
    report = f"{_printed_versions(report, code)}\n{report}"
    named = [*_ASKED.finditer(report), *_NAMED.finditer(report)]
    unnamed = [found for found in _UNNAMED.finditer(prose) if not _is_of_other_software(found)]
    releases, is_nightly = [], False
    for found in named + unnamed:
        version, nightly = found.groups()[-2:] if found[1] is None else found.groups()[:2]
        version = version.replace(" ", "")
        if is_release(version) and not _is_called_fine(found):
            is_nightly |= bool(nightly) or version == "0.0.0"
            releases += [] if version == "0.0.0" else [version]
    numpy = [found for found in _NUMPY.finditer(report) if not _is_called_fine(found)]
    right_device = _right_device(prose)
    return Setup(
        releases=tuple(dict.fromkeys(releases)),
        is_development=is_nightly or (not releases and bool(_DEVELOPMENT.search(prose))),
        platform=_platform(report),
        device=_device(report, prose, right_device),
        right_device=right_device,
        numpy=numpy[0][1] or numpy[0][2] if numpy else "",
        flags=_flags(report),
        shadows_paddle="paddle.py" in report and bool(_OWN_PADDLE_FILE.search(report)),
    )


def spared_device(title: str) -> str:
    """A title that names one device blames that one."""
    on_cpu, on_gpu = bool(_CPU.search(title)), bool(_GPU.search(title))
    return "" if on_cpu == on_gpu else "gpu" if on_cpu else "cpu"


def _printed_versions(report: str, code: str) -> str:
    """Each version that the code prints, beside the name of its package."""
    asked = re.findall(r"print\((\w+)\.__version__\)", code)
    answers = re.findall(r"(?m)^[# ]*+(\d\.\d+\.\d[\w.+-]*) *$", report)
    pairs = zip(asked, answers, strict=True) if len(asked) == len(answers) else ()
    return "\n".join(f"{'numpy' if name == 'np' else name} {answer}" for name, answer in pairs)


def _is_of_other_software(found: re.Match[str]) -> bool:
    return bool(
        _OTHER_SOFTWARE.search(found.string[max(found.start() - 20, 0) : found.start() + 1])
    )


def _is_called_fine(found: re.Match[str]) -> bool:
    """As in "2.5.2 works, but 2.6.0 doesn't"."""
    before = re.split(
        r"[,;\n，。；]|\. |\bbut\b", found.string[max(found.start() - 30, 0) : found.end()]
    )
    after = re.split(r"[,;\n，。；]|\. |\bbut\b", found.string[found.end() : found.end() + 30])
    return _verdict(before[-1] + after[0]) is True


def _verdict(clause: str) -> bool | None:
    """True if the clause calls something right, False if wrong."""
    if re.search(
        rf"{WRONG}|\bfail|\bcrash|(?<!不)(?<!不会)报错|崩溃|(?:n't|not) work", clause, _FLAGS
    ):
        return False
    if re.search(_UNLIKE_OTHERS, clause, _FLAGS):
        return False
    is_right = re.search(rf"{RIGHT}|{_LIKE_OTHERS}|\bworked\b|不会?报错", clause, _FLAGS)
    return True if is_right else None


def _right_device(prose: str) -> str:
    votes = set()
    for clause in re.split(r"[,;\n，。；]|\. |\b(?:but|while|whereas)\b|但|而", prose):
        on_cpu, on_gpu = bool(_CPU.search(clause)), bool(_GPU.search(clause))
        if on_cpu != on_gpu and (is_right := _verdict(clause)) is not None:
            votes.add("cpu" if on_cpu == is_right else "gpu")
    return votes.pop() if len(votes) == 1 else ""


def _device(report: str, prose: str, right_device: str) -> str:
    """The device on which it goes wrong. In doubt it is the GPU, since then we claim less."""
    if right_device == "gpu":
        return "cpu"
    if _GPU_USED.search(report) or (right_device == "cpu" and _GPU.search(report)):
        return "gpu"
    if _CPU_USED.search(report) and not _GPU.search(prose.replace("paddlepaddle-gpu", "")):
        return "cpu"
    if _GPU.search(_NO_GPU.sub("", report)):
        return "gpu"
    return "cpu" if _CPU.search(prose) else ""


def _platform(report: str) -> str:
    system = next((name for name, sign in _SYSTEMS.items() if re.search(sign, report, _FLAGS)), "")
    if system and re.search(_ARM, report, _FLAGS):
        return system + ("-arm64" if system == "macos" else "-aarch64")
    if system and re.search(r"x86[_-]64|amd64|0x7f[0-9a-f]{10}\b", report, _FLAGS):
        return f"{system}-x86_64"
    return system


def _flags(report: str) -> tuple[tuple[str, str], ...]:
    """Those of a command line. Paddle's errors suggest flags too, and so do workarounds."""
    flags: dict[str, str] = {}
    for line in report.splitlines():
        if "FLAGS_" not in line or _AVOIDS.search(line) or re.search(r"Hint|[Pp]lease|Error", line):
            continue
        is_command = re.match(r"[\s$>!%`]*+(?:env |\$env:)?FLAGS_", line)
        is_run = re.search(r"\bpython|\bexport\b|设置|\b(?:with|set)\b", line, _FLAGS)
        if (is_command or is_run) and _verdict(line) is not True:
            for name, value in _FLAG.findall(line):
                flags.setdefault(name, value.rstrip(".,"))
    return tuple(flags.items())
