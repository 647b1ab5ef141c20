package dev.kernelsmith.conformance.faults;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Each way to fault is reported with the array, the index, the length and the line. */
class FaultSitesTest extends KernelTable {
    @Kernel
    @Faults("index 961 is out of bounds for x of length 961")
    static void readPastTheEnd(@GlobalId int i, int[] x, int[] out) {
        out[i] = x[i + 1];
    }

    @Kernel
    @Faults("index -1 is out of bounds for x of length 961")
    static void readBeforeTheStart(@GlobalId int i, float[] x, float[] out) {
        out[i] = x[i - 1];
    }

    @Kernel
    @Faults("index 961 is out of bounds for y of length 961")
    static void writePastTheEnd(@GlobalId int i, int[] y) {
        y[i + 1] = i;
    }

    @Kernel
    @Faults("index 961 is out of bounds for y of length 961")
    static void byteInTheLastWordsPadding(@GlobalId int i, byte[] y) {
        y[i + 1] = 1;
    }

    @Kernel
    @Faults("index -2147483648 is out of bounds for x ")
    static void indexThatWrapped(@GlobalId int i, long[] x, long[] out) {
        out[i] = x[i == 7 ? i + (Integer.MAX_VALUE - 6) : i];
    }

    @Kernel
    @Faults("index 1073741824 is out of bounds for x ")
    static void indexWhoseByteOffsetWraps(@GlobalId int i, int[] x, int[] out) {
        out[i] = x[i == 7 ? 1 << 30 : i];
    }

    @Kernel
    @Faults("index -1 is out of bounds for x ")
    static void constantNegativeIndex(@GlobalId int i, int[] x, int[] out) {
        if (i == 500) out[i] = x[-1];
    }

    @Kernel
    @Faults("index 961 is out of bounds for x ")
    static void valueThatIsNeverUsed(@GlobalId int i, int[] x, int[] out) {
        int unused = x[i + 1];
        out[i] = 1;
    }

    @Kernel
    @Faults("index 961 is out of bounds for x ")
    static void valueTimesZero(@GlobalId int i, int[] x, int[] out) {
        out[i] = x[i + 1] * 0;
    }

    @Kernel
    @Faults("index 961 is out of bounds for x ")
    static void kernelThatWritesNothing(@GlobalId int i, int[] x) {
        if (x[i + 1] > 0) return;
    }

    @Kernel
    @Faults("index 961 is out of bounds for x ")
    static void faultBeforeAnEarlyReturn(@GlobalId int i, int[] x, int[] out) {
        int value = x[i + 1];
        if (i > 900) return;
        out[i] = value;
    }

    static int next(int[] values, int at) {
        return values[at + 1];
    }

    @Kernel
    @Faults("index 961 is out of bounds for y of length 961")
    static void helperNamesTheKernelsArray(@GlobalId int i, int[] x, int[] y, int[] out) {
        out[i] = next(x, i - 1) + next(y, i);
    }

    @Kernel
    @Faults("index 4 is out of bounds for cells of length 4")
    static void localArray(@GlobalId int i, int[] out) {
        int[] cells = new int[4];
        cells[i == 333 ? 4 : i & 3] = i;
        out[i] = cells[3];
    }

    @Kernel
    @Faults("index 4 is out of bounds for cells of length 4")
    static void localArrayAtAnUnrolledIndex(@GlobalId int i, int[] out) {
        if (i != 333) return;
        int[] cells = new int[4];
        for (int k = 0; k <= 4; k++) cells[k] = k;
        out[i] = cells[3];
    }

    @Kernel
    @Faults("index 0 is out of bounds for cells of length 0")
    static void emptyLocalArray(@GlobalId int i, int[] out) {
        int[] cells = new int[0];
        if (i == 333) out[i] = cells[0];
    }

    @Kernel
    @Faults("index 3 is out of bounds for cells\\S* of length 3")
    static void columnThatWouldLandInTheNextRow(@GlobalId int i, int[] out) {
        int[][] cells = new int[4][3];
        out[i] = cells[1][i == 333 ? 3 : i % 3];
    }

    @Kernel
    @Faults("index -1 is out of bounds for cells\\S* of length 4")
    static void rowOutsideTheArray(@GlobalId int i, int[] out) {
        int[][] cells = new int[4][3];
        out[i] = cells[i == 333 ? -1 : 0].length;
    }

    @Kernel
    @Faults("index -\\d is out of bounds for cells of length 4")
    static void remainderOfANegativeNumber(@GlobalId int i, int[] out) {
        int[] cells = new int[4];
        out[i] = cells[(i - 2) % 4];
    }

    @Kernel
    @Faults("index 961 is out of bounds for x ")
    static void lastPassOfACountedLoop(@GlobalId int i, int[] x, int[] out) {
        int sum = 0;
        int end = i == 5 ? x.length : 3;
        for (int k = 0; k <= end; k++) sum += x[k];
        out[i] = sum;
    }

    @Kernel
    @Faults("index 9[67]\\d is out of bounds for x ")
    static void middleOfACountedLoop(@GlobalId int i, int[] x, int[] n, int[] out) {
        int sum = 0;
        int end = n[18];
        for (int k = 0; k < end; k++) sum += x[i + k];
        out[i] = sum;
    }

    @Kernel
    @Faults("index -1 is out of bounds for x ")
    static void firstPassOfACountedLoop(@GlobalId int i, int[] x, int[] n, int[] out) {
        int sum = 0;
        int end = n[32];
        for (int k = 0; k < end; k++) sum += x[i / 2 + k - 1];
        out[i] = sum;
    }

    @Kernel
    @Faults("index -?\\d{9,10} is out of bounds for x ")
    static void strideThatWrapsBackIntoTheArray(@GlobalId int i, int[] x, int[] n, int[] out) {
        int sum = 0;
        int stride = i == 5 ? 1 << 29 : 1;
        int end = n[9];
        for (int k = 0; k < end; k++) sum += x[k * stride];
        out[i] = sum;
    }

    @Kernel
    @Faults("integer division by zero")
    static void intDivision(@GlobalId int i, int[] out) {
        out[i] = 100 / (i - 77);
    }

    @Kernel
    @Faults("integer division by zero")
    static void intRemainder(@GlobalId int i, int[] out) {
        out[i] %= i - 77;
    }

    @Kernel
    @Faults("integer division by zero")
    static void longDivision(@GlobalId int i, long[] out) {
        out[i] /= i - 77L;
    }

    @Kernel
    @Faults("integer division by zero")
    static void zeroOverZeroThatIsNeverUsed(@GlobalId int i, int[] out) {
        int unused = 0 / (i - 77);
        out[i] = 1;
    }

    @Kernel
    @Faults("integer division by zero")
    static void divisorThatFoldsToZero(@GlobalId int i, int[] out) {
        int zero = 0;
        if (i == 77) out[i] = 5 % zero;
    }

    @Kernel
    @Faults("integer division by zero")
    static void divisionInTheLibrary(@GlobalId int i, int[] out) {
        out[i] = Math.floorMod(5, i - 77);
    }

    @Kernel
    @Faults("integer division by zero")
    static void longDivisionInTheLibrary(@GlobalId int i, long[] out) {
        out[i] = Math.floorMod(5L, i - 77L);
    }

    @Kernel
    @Faults("integer overflow")
    static void overflowOfAnExactOperation(@GlobalId int i, int[] out) {
        out[i] = Math.addExact(i, Integer.MAX_VALUE - 959);
    }

    @Kernel
    @Faults("integer division by zero")
    static void valueFaultsBeforeTheStoreIsChecked(@GlobalId int i, int[] out) {
        out[i == 77 ? -1 : i] = 1 / (i - 77);
    }

    @Kernel
    @Faults("index -1 is out of bounds for out ")
    static void compoundAssignmentIsCheckedBeforeItsValue(@GlobalId int i, int[] out) {
        out[i == 77 ? -1 : i] += 1 / (i - 77);
    }

    @Kernel
    @Faults("index 961 is out of bounds for x ")
    static void onlyTheFirstFaultIsReported(@GlobalId int i, int[] x, int[] y, int[] out) {
        int divisor = x[i + 1] == 0 && i == 960 ? 0 : 1;
        out[i] = y[divisor - 1] / divisor;
    }

    @Kernel
    @Faults("index \\d+ is out of bounds for x ")
    static void searchThatRunsOffTheArray(@GlobalId int i, int[] x, int[] out) {
        int at = i < 3 ? i : 0;
        while (i < 3 && x[at] != 12345) at++;
        out[i] = at;
    }

    static int find(int[] values, int wanted) {
        for (int at = 0; ; at++) {
            if (values[at] == wanted) return at;
        }
    }

    @Kernel
    @Faults("index \\d+ is out of bounds for x ")
    static void searchInAHelperInsideEndlessLoops(@GlobalId int i, int[] x, int[] out) {
        while (i == 3) {
            do {
                out[i] += find(x, 12345);
            } while (x[0] < 100);
        }
    }

    @Kernel
    @Faults("index 961 is out of bounds for x ")
    static void endlessLoopAfterAFault(@GlobalId int i, int[] x, int[] out) {
        int step = x[i + 1] == 0 && i == 960 ? 0 : 1;
        for (int k = 0; k < 10; k += step) out[i]++;
    }

    @Kernel
    @Faults("index \\d+ is out of bounds for x ")
    static void hugeCountedLoopsAreLeft(@GlobalId int i, int[] x, int[] out) {
        int sum = 0;
        int end = i == 3 ? Integer.MAX_VALUE : 0;
        for (int p = 0; p < end; p++) {
            for (int q = 0; q < end; q++) sum += x[q];
        }
        out[i] = sum;
    }

    @Kernel
    @Faults("integer division by zero")
    static void loopThatOnlyADivisionEnds(@GlobalId int i, int[] out) {
        for (int k = 5; i == 3; k = Math.max(k - 1, 0)) out[i] += 100 / k;
    }
}
