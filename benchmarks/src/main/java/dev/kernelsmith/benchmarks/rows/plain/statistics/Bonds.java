package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The price and duration of bonds: double powers in a loop of uneven length, with records in and out. */
final class Bonds {
    private static final String CUDA = """
            struct Bond { double face, coupon, rate; int payments; };
            struct Quote { double price, duration; };

            extern "C" __global__ void kernel(const Bond* __restrict__ bonds, Quote* __restrict__ quotes, int count) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i >= count) return;
                Bond bond = bonds[i];
                double price = 0;
                double weighted = 0;
                for (int payment = 1; payment <= bond.payments; payment++) {
                    double years = payment / 2.0;
                    double cash = bond.face * bond.coupon / 2 + (payment == bond.payments ? bond.face : 0);
                    double present = cash / pow(1 + bond.rate, years);
                    price += present;
                    weighted += years * present;
                }
                quotes[i] = Quote{price, weighted / price};
            }
            """;

    static final Row ROW = KernelPair.row("bonds", Bonds.class, CUDA, 1 << 20, 70, Bonds::problem);

    private Bonds() {}

    record Bond(double face, double coupon, double rate, int payments) {}

    record Quote(double price, double duration) {}

    @Kernel
    static void quote(@GlobalId int i, Bond[] bonds, Quote[] quotes) {
        Bond bond = bonds[i];
        double price = 0;
        double weighted = 0;
        for (int payment = 1; payment <= bond.payments(); payment++) {
            double years = payment / 2.0;
            double cash = bond.face() * bond.coupon() / 2 + (payment == bond.payments() ? bond.face() : 0);
            double present = cash / Math.pow(1 + bond.rate(), years);
            price += present;
            weighted += years * present;
        }
        quotes[i] = new Quote(price, weighted / price);
    }

    private static Problem problem(int n) {
        Bond[] bonds = Inputs.filled(
                new Bond[n],
                i -> new Bond(
                        100 * (1 + Inputs.below(1, i, 10)),
                        Inputs.between(2, i, 0, 0.08),
                        Inputs.between(3, i, 0.01, 0.09),
                        2 + Inputs.below(4, i, 39)));
        Quote none = new Quote(0, 0);
        return Problem.of(Domain.of(n), bonds, Output.written(Inputs.filled(new Quote[n], i -> none)));
    }
}
