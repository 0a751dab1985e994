import * as fc from "fast-check";
import { market, shannon } from "gefkit";
import { plotDistributions, plotPrices } from "gefkit/plot";
import { SaxesParser } from "saxes";
import { test } from "vitest";

const units = fc.constantFrom(
  ..."<>&\"'a θ\0\x01\v\x1f\xa0\ufffe\uffff😀",
  "\ud800",
  "\udc00",
  "]]>",
  "&amp;",
);

test("a figure is well-formed XML, whatever its labels contain", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: units, minLength: 1, maxLength: 50 }), (label) => {
      const options = {
        x: { label },
        ariaLabel: label,
        ariaDescription: label,
        style: { fontFamily: label },
      };
      const lmsr = market({ entropy: shannon(), outcomes: [label, "other"] });
      lmsr.trade([1, 0]);
      for (const figure of [
        plotDistributions({ [label]: lmsr.family.at([1, 0]) }, options),
        plotPrices(lmsr, options),
      ])
        new SaxesParser({ xmlns: true }).write(figure.outerHTML).close();
    }),
    { numRuns: 30 },
  );
});
