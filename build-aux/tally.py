"""Adds up JUnit reports into one last line, and fails if anything did."""

import argparse
import sys
from pathlib import Path
from xml.etree import ElementTree


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--status", type=int, default=0, help="how many steps failed")
    parser.add_argument("reports", nargs="*", type=Path)
    arguments = parser.parse_args()

    cases = [
        {child.tag for child in case}
        for report in arguments.reports
        if report.exists()
        for case in ElementTree.parse(report).iter("testcase")
    ]
    passed = sum(not tags & {"failure", "error", "skipped"} for tags in cases)
    # A step can fail with no report to show for it, as when GIMP crashes.
    failed = max(sum(bool(tags & {"failure", "error"}) for tags in cases), arguments.status)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
