package dev.kernelsmith.benchmarks.rows.plain.statistics;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.benchmarks.data.Inputs;
import dev.kernelsmith.benchmarks.model.Row;
import dev.kernelsmith.benchmarks.paired.Domain;
import dev.kernelsmith.benchmarks.paired.KernelPair;
import dev.kernelsmith.benchmarks.paired.Output;
import dev.kernelsmith.benchmarks.paired.Problem;

/** The internal rate of return of each project's yearly cash flows, by Newton's method. */
final class RateOfReturn {
    private static final String CUDA = """
            extern "C" __global__ void kernel(
                    int years, const double* __restrict__ flows, double* __restrict__ rates, int projects) {
                int project = blockIdx.x * blockDim.x + threadIdx.x;
                if (project >= projects) return;
                double rate = 0.05;
                for (int attempt = 0; attempt < 50; attempt++) {
                    double value = 0;
                    double slope = 0;
                    double discount = 1;
                    for (int year = 0; year < years; year++) {
                        double present = flows[project * years + year] * discount;
                        value += present;
                        slope -= year * present / (1 + rate);
                        discount /= 1 + rate;
                    }
                    double step = value / slope;
                    rate -= step;
                    if (fabs(step) < 1e-9) break;
                }
                rates[project] = rate;
            }
            """;

    static final Row ROW =
            KernelPair.row("rate-of-return", RateOfReturn.class, CUDA, 600_000, 45, RateOfReturn::problem);

    private RateOfReturn() {}

    @Kernel
    static void solve(@GlobalId int project, int years, double[][] flows, double[] rates) {
        double rate = 0.05;
        for (int attempt = 0; attempt < 50; attempt++) {
            double value = 0;
            double slope = 0;
            double discount = 1;
            for (int year = 0; year < years; year++) {
                double present = flows[project][year] * discount;
                value += present;
                slope -= year * present / (1 + rate);
                discount /= 1 + rate;
            }
            double step = value / slope;
            rate -= step;
            if (Math.abs(step) < 1e-9) break;
        }
        rates[project] = rate;
    }

    private static Problem problem(int n) {
        int years = 21;
        double[][] flows = new double[n][years];
        for (int project = 0; project < n; project++) {
            // One outlay and then only income, so that there is exactly one rate.
            flows[project][0] = -Inputs.between(1, project, 400, 1600);
            for (int year = 1; year < years; year++) {
                flows[project][year] = Inputs.between(2, project * years + year, 50, 200);
            }
        }
        return Problem.of(Domain.of(n), years, flows, Output.written(new double[n]));
    }
}
