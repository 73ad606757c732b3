"""Pages, routes and the game store. No rules.

The private routes of a game are under `/_api/games/ID/SEAT/`. A route is the host's unless it is marked
`@for_links()`, and `session.sharing.visitor` alone decides where a key may sit.

News comes on a WebSocket, and holds only what changed. The page says where it stands, and is answered when
there is more or after 25 seconds. So it takes the news at the pace of its own playback, and a new socket
misses nothing. Each question carries the link's key, and is judged as a request is. The table notes how far
its pages have been shown the game, and Stop takes back only what comes after.
"""
