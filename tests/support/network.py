"""A slow connection that the test controls."""

from support.temporary_book import wait_until


def delay_response(page, pattern):
    """Keep a file from arriving, and return the function that lets it through."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)

    def release():
        # Playwright hands over a request only during a call of its own.
        wait_until(lambda: page.title() and held)[0].continue_()

    return release
