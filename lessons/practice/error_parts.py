"""The three parts of an error."""

from lib import Dice, Table, ask, mean, named, pose, show, sqrt, working


def question(seed):
    dice = Dice(seed)
    true_mean, noise = dice.roll(20, 40), dice.roll(2, 6) ** 2
    minutes = dice.with_mean(5, true_mean + dice.pick([-4, -3, -2, 2, 3, 4]), reach=5)
    if len(set(minutes)) < 4:
        return None

    samples = Table.of(Sample=list("ABCDE"), Prediction=minutes)
    y_hat, truth = named(r"\hat y_i", samples["Prediction"]), named("f", true_mean)
    usual = named(r"\text{mean}", mean(y_hat), "Average the predictions.")
    bias = named(r"\text{bias}", usual - truth, "Subtract the true mean.")
    why = "Average the squared distances of the predictions from their own mean."
    variance = named(r"\text{variance}", mean((y_hat - usual) ** 2), why)
    why = "Square the bias, then add the three parts."
    mse = named(r"\text{MSE}", bias**2 + variance + named(r"\sigma^2", noise), why)

    return pose(
        "A model of delivery times is fitted to five samples, which stand for all that could be "
        "drawn. Each fit predicts the time of the same route, in minutes. The route's true mean "
        rf"time is {true_mean} minutes, and the noise has a variance of $\sigma^2 = {noise}$.",
        show(samples),
        "What is the bias of the prediction, in minutes?",
        ask(
            bias,
            places=0,
            wrong={
                "Subtract the true mean from the mean prediction, in that order.": -bias,
                "That is the squared bias.": bias**2,
            },
            working=working(usual, bias),
        ),
        "What is the variance of the prediction?",
        ask(
            variance,
            places=1,
            wrong={
                "Measure from the mean prediction, and not from the true mean.": variance + bias**2,
                "These five stand for all samples, so divide by five.": variance * 5 / 4,
                "That is the standard deviation. Take no root.": sqrt(variance),
            },
            working=working(usual, variance),
        ),
        "What is the mean squared error for new deliveries on this route?",
        ask(
            mse,
            places=1,
            wrong={
                "Square the bias before you add it.": bias + variance + noise,
                "A new delivery has noise of its own. Add that too.": bias**2 + variance,
            },
            working=working(usual, bias, variance, mse),
        ),
    )
