// A market in a price's mean and variance, and the density that a few call prices imply.
import { type Entropy, family, interval, market, quadratic, reals, shannon } from "gefkit";

const forecast = market({
  entropy: shannon({ scale: 50 }),
  outcomes: reals(),
  payoff: (price) => ({ level: price, square: (price - 100) ** 2 }),
  prices: { level: 100, square: 15 ** 2 },
});

function report(when: string): void {
  const [mean, square] = forecast.prices();
  const deviation = Math.sqrt(square - (mean - 100) ** 2);
  const above = 1 - forecast.distribution().cdf(120);
  console.log(
    `${when}: mean ${mean.toFixed(2)}, deviation ${deviation.toFixed(2)}, P(above 120) ${above.toFixed(4)}`,
  );
}

report("At the opening");
forecast.trade({ level: 1 }, { trader: "bull" });
report("After a bet on the level");
forecast.moveTo({ mean: { level: 104, square: 4 ** 2 + 10 ** 2 } }, { trader: "calm" });
report("After a bet on calm");
console.log("Profits if the price is 108:", forecast.settle(108).profits);
console.log("A quote for so much variance that no density is left:", forecast.quote({ square: 1 }));

// Black and Scholes's prices for a forward of 100 and a volatility of 20%, to the cent.
const strikes = [80, 90, 100, 110, 120];
const quotes = [100, 21.19, 13.59, 7.97, 4.29, 2.15];
const calls = (price: number) => [price, ...strikes.map((strike) => Math.max(price - strike, 0))];
const implied = (entropy: Entropy) =>
  family({ entropy, outcomes: interval(0, Infinity), statistic: calls }).fit(quotes);
const densities = { shannon: implied(shannon()), quadratic: implied(quadratic()) };

const row = (of: (density: (typeof densities)["shannon"]) => number) =>
  Object.fromEntries(
    Object.entries(densities).map(([name, density]) => [name, Number(of(density).toPrecision(4))]),
  );
console.table({
  ...Object.fromEntries(
    [50, 70, 90, 110, 130, 150, 170].map((x) => [`density at ${x}`, row((p) => p.density(x))]),
  ),
  "P(below 70)": row((p) => p.cdf(70)),
  "99th percentile": row((p) => p.quantile(0.99)),
  "greatest price": row((p) => p.quantile(1)),
});
