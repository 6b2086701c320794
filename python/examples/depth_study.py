"""What is one more ply worth in Connect Four? From a job to a plot, in the current folder."""

import matplotlib.pyplot as plt

import plyscale

job = {"games": "connect4", "agents": "alphabeta(depth=1..6)", "opening_plies": 4, "matches": 200}
results = plyscale.run(job, "depth.h5")

ratings = results.ratings.sort_values("agent.depth")
print(ratings[["agent", "elo", "elo_low", "elo_high", "seconds_per_move"]].to_string(index=False))

plt.plot(ratings["agent.depth"], ratings["elo"], marker="o")
plt.fill_between(ratings["agent.depth"], ratings["elo_low"], ratings["elo_high"], alpha=0.2)
plt.xlabel("depth in plies")
plt.ylabel("Elo, with its 95% interval")
plt.savefig("depth.png")

# The report has such a figure too, set for a paper.
results.figure("elo-by-depth", width="column").save("depth.pdf")
