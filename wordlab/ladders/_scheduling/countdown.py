from wordlab.ladders._scheduling.schedule import countdown as countdown
