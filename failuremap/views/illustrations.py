"""A lesson's prose with its images."""

from markupsafe import Markup

from failuremap.model import Family, Markdown
from failuremap.model.images import lifted
from failuremap.views.results import prose

_IMAGE = Markup('<img src="{}" alt="{}" style="max-width:100%">')


def illustrated(text: str, family: Family) -> Markup:
    plain, images = lifted(text, family)
    page = prose(Markdown(plain) if images else text)
    for word, (address, description) in images.items():
        page = page.replace(word, _IMAGE.format(address, description))
    return page
