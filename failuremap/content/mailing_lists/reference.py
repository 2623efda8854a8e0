class MailRoom:
    """Works out who gets a copy of each message."""

    def __init__(self, lists: dict[str, list[str]]) -> None:
        self.lists = lists

    def is_list(self, address: str) -> bool:
        return address in self.lists

    def expand(self, name: str, seen: set[str] | None = None) -> list[str]:
        if seen is None:
            seen = set()
        if name in seen:  # Lists may contain each other.
            return []
        seen.add(name)
        if not self.is_list(name):
            return [name]
        mailboxes = []
        for member in self.lists[name]:
            mailboxes += self.expand(member, seen)
        return mailboxes

    def send(self, sender: str, address: str) -> list[str]:
        mailboxes = self.expand(address)
        if self.is_list(address) and sender in mailboxes:
            mailboxes.remove(sender)
        return sorted(mailboxes)
