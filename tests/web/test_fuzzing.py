import asyncio
import os
import subprocess

from processes import environment
from served import say
from talk import PLAN

EXAMPLES = os.environ.get("FUZZ_EXAMPLES", "4")  # for each route


async def test_schemathesis_finds_no_server_error(site, alice, program, tmp_path):
    await say(alice, "明天交报告，午饭32元")
    await say(alice, PLAN)
    command = [program("schemathesis"), "run", f"{site.url}/openapi.json", f"--max-examples={EXAMPLES}"]
    command += ["--checks=not_a_server_error,response_schema_conformance", "--phases=fuzzing", "--seed=1"]
    # With their hosts out of reach, these two rightly answer 503.
    command += ["--exclude-path=/tools/get_weather", "--exclude-path=/tools/search_web"]
    command += ["--exclude-path=/events"]  # it holds the line for a minute
    command += ["--header", f"Authorization: Bearer {await site.token('alice')}", "--suppress-health-check=all"]
    options = {"cwd": tmp_path, "env": environment(NO_PROXY="127.0.0.1"), "capture_output": True, "encoding": "utf-8"}
    done = await asyncio.to_thread(subprocess.run, command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
