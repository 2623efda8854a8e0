"""Build a site, step by step."""

from collections.abc import Callable
from pathlib import Path

from failuremap.browser.site.contents import Selection, write_contents
from failuremap.browser.site.destination import check_destination, publish
from failuremap.browser.site.licences import write_licences
from failuremap.browser.site.lite import build_lite, settings_for
from failuremap.browser.site.packages import packages_from
from failuremap.browser.site.page import RUNTIME, add_page
from failuremap.browser.site.pins import EXTENSIONS, pinned_wheels
from failuremap.browser.site.runtime import fit_for_any_host, write_runtime
from failuremap.browser.site.tools import check_tools
from failuremap.core.scratch import scratch_folder
from failuremap.course.wheels import IN_WORKBOOK


def build_site(folder: Path, selection: Selection, tell: Callable[[str], None]) -> None:
    check_destination(folder)
    check_tools()
    with scratch_folder() as scratch:
        site, contents, runtime = scratch / "site", scratch / "files", scratch / "py"
        tell("[1/5] Fetching packages, unless they are in the cache")
        wheels = pinned_wheels()
        tell("[2/5] Preparing Python for the browser")
        packages = packages_from(wheels)
        write_runtime(runtime, packages)
        fit_for_any_host(runtime)
        tell("[3/5] Writing the notebooks")
        projects = write_contents(contents, selection)
        tell("[4/5] Building JupyterLite")
        extensions = [wheels["anywidget"], *(wheels[pin.project] for pin in EXTENSIONS)]
        build_lite(site, contents, extensions, settings_for(packages))
        write_licences(site, wheels.values(), (contents / IN_WORKBOOK).glob("*.whl"))
        runtime.rename(site / RUNTIME)
        add_page(site, projects)
        tell(f"[5/5] Writing {folder}")
        publish(site, folder)
