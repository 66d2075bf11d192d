"""Scores wash-isnews on the labelled links, beside its peers."""

from corpus import run

PEERS = {
    "links": "storysniffer's method 0.944, newspaper4k 0.856, news-url 0.783",
    "links-world": "storysniffer's method 0.922, newspaper4k 0.838, news-url 0.801",
}


def main() -> None:
    print("Links, on the sets that the weights were fitted to; `make train` cross-validates.")
    for name, peers in PEERS.items():
        links = run(name, "wash-isnews", "--all")
        right = sum(link["news"] and link["gold"]["news"] for link in links)
        said_and_true = sum(link["news"] + link["gold"]["news"] for link in links)
        print(f"{name:20} {'F1':10} {2 * right / said_and_true:.4f}  {peers}")
    stories = run("world", "wash-isnews", "--all")
    recall = sum(story["news"] for story in stories) / len(stories)
    print(f"{'world':20} {'recall':10} {recall:.4f}")


if __name__ == "__main__":
    main()
