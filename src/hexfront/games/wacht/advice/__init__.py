"""What `general` needs to play Wacht am Rhein."""

from hexfront.games.wacht.advice.facts import WachtAdvice
from hexfront.games.wacht.advice.staff import WachtStaff

ADVICE, STAFF = WachtAdvice, WachtStaff
