# The pinned x86-64 userland of the aarch64 lanes, with the cross compiler for Paddle-Lite. QEMU and
# the aarch64 userland go under /opt. No binfmt set-up: start a program as `$EMULATOR ./program`.
FROM scratch
COPY root/ /
ENV PATH=/usr/bin HOME=/tmp QEMU_LD_PREFIX=/opt/guest
WORKDIR /work
# The command must not be PID 1, which ignores its own SIGFPE and reports abort() as 139.
ENTRYPOINT ["/usr/bin/bash", "-c", "\"$@\"; exit $?", "repro"]
CMD ["bash"]
