import { type ScoringRule, scoringRule } from "@gefkit/scoring";
import type { Adapter, View } from "../engine/statement.ts";
import { anEntropy, type EntropyView } from "./entropy.ts";

interface RuleView extends View {
  readonly rule: ScoringRule;
  /** The entropy that the rule was built from. A user-defined rule has none. */
  readonly entropy?: EntropyView;
}

export const aRule: Adapter<RuleView> = {
  createView(subject, sizes) {
    const { rule, accuracy, maxScore } = subject;
    if (rule && !subject.entropy) return { rule, accuracy, maxScore, unit: 1 };
    const entropy = anEntropy.createView(subject, sizes, {});
    return { ...entropy, entropy, rule: rule ?? scoringRule(entropy.F) };
  },
};

/** An entropy with its scoring rule, or a rule with its entropy. */
export const aRuleWithEntropy: Adapter<EntropyView & { readonly rule: ScoringRule }> = {
  createView(subject, sizes) {
    const entropy = anEntropy.createView(subject, sizes, {});
    return { ...entropy, rule: subject.rule ?? scoringRule(entropy.F) };
  },
};
