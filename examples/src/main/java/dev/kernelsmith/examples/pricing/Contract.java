package dev.kernelsmith.examples.pricing;

import org.apache.commons.numbers.gamma.Erfc;

/** A European option on a share that pays no dividend, with the market that it is priced in. */
public record Contract(boolean put, float spot, float strike, float years, float rate, float volatility) {
    /** Today's value of what the option pays, if the share ends {@code shock} standard deviations from its median. */
    float payoff(float shock) {
        float spread = volatility * (float) Math.sqrt(years);
        float share = spot * (float) Math.exp(spread * shock - spread * spread / 2);
        float gain = share - strike * (float) Math.exp(-rate * years);
        return Math.max(put ? -gain : gain, 0);
    }

    /** The formula of Black and Scholes. Only the host calls it, so it may use doubles and any library. */
    double closedForm() {
        double spread = volatility * Math.sqrt(years);
        double strikeToday = strike * Math.exp(-(double) rate * years);
        double d1 = Math.log(spot / strikeToday) / spread + spread / 2;
        int sign = put ? -1 : 1;
        return sign * (spot * normalBelow(sign * d1) - strikeToday * normalBelow(sign * (d1 - spread)));
    }

    private static double normalBelow(double x) {
        return Erfc.value(-x / Math.sqrt(2)) / 2;
    }
}
