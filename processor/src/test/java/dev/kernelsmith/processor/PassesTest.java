package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** That each stage does its work, as the printed code shows. The conformance suite shows that the results stay right. */
class PassesTest extends StageListings {
    private static final String GROUP = "@GlobalId int i, @LocalId int lane, @Shared(256) float[] tile, float[] x";

    @Test
    void aLoopThatTheGuardSkipsTakesNoVote() {
        String members = """
                static int total(int[] x) { int sum = 0; for (int v : x) sum += x[v]; return sum; }
                @Kernel static void k(@GlobalId int i, int[] x, int[] out) {
                    Workgroup.barrier();
                    int t = 0;
                    out[i] = t = total(x);
                    if (t > 0) return;
                    out[i] = 1;
                }""";
        assertThat(inClass("exit-on-fault", members))
                .contains("loop ")
                .containsOnlyOnce("barrier")
                .doesNotContain("workgroup.any");
    }

    @Test
    void oneTestCoversAWholeTileAndNoMore() {
        String parameters = "@LocalId int lane, int start, int[] x, int[] y";
        String body = "if (%s) y[lane] = x[start + 2 * lane] + x[start + (2 * lane + 1)];";
        String covering = body.formatted("start >= 0 && x.length - start >= 512");
        assertThat(count(after("ranges", parameters, covering), "<u x.length")).isZero();
        String oneShort = body.formatted("start >= 0 && x.length - start >= 511");
        assertThat(count(after("ranges", parameters, oneShort), "<u x.length")).isEqualTo(1);
        for (String other : new String[] {"x.length - start >= 512", "start >= 0 && y.length - start >= 512"})
            assertThat(count(after("ranges", parameters, body.formatted(other)), "<u x.length"))
                    .isEqualTo(2);
    }

    @Test
    void aStoreThatATestKeepsInsideIsProvenWithoutChecks() {
        String members = """
                @Kernel(boundsChecks = false) static void k(@GlobalId int i, int[] to, int[] x, int[] y) {
                    int target = to[i];
                    if (target >= 0 && target < x.length) x[target] = 1;
                    if (target < y.length) y[target] = 2;
                }""";
        assertThat(inClass("ranges", members)).containsPattern("x\\[\\S+] = 1").containsPattern("y\\[\\S+]\\? = 2");
    }

    @Test
    void aLoopWithABarrierIsLeftByVote() {
        assertThat(firstLoop(after(
                        "exit-on-fault",
                        GROUP + ", int n",
                        "for (int k = 0; k < n; k++) { tile[lane] += x[k]; Workgroup.barrier(); }")))
                .contains("lockstep", "workgroup.any(faulted())");
    }

    @Test
    void reductionsShareABarrierUnlessOneNeedsAnother() {
        String stage = "expand-collectives (ptx)";
        String parameters = "@LocalId int lane, int n, int[] x";
        assertThat(count(after(stage, parameters, "x[0] = Workgroup.sum(lane) + Workgroup.max(lane);"), "barrier"))
                .isEqualTo(1);
        assertThat(count(after(stage, parameters, "x[0] = Workgroup.sum(lane + Workgroup.max(lane));"), "barrier"))
                .isEqualTo(2);
        String loop = "int s = 0; for (int k = 0; k < n; k++) s += Workgroup.sum(lane + k); x[0] = s;";
        assertThat(count(firstLoop(after(stage, parameters, loop)), "barrier")).isGreaterThanOrEqualTo(2);
    }

    @Test
    void aSubgroupAddsOnceWhereItsLanesSeemToShareAnElement() {
        String body = """
                Atomics.add(sums, 0, x[i]);
                Atomics.add(sums, i / n, x[i]);
                Atomics.add(sums, i / 2, x[i]);
                Atomics.add(sums, (int) x[i], 1f);
                x[i] = Atomics.add(sums, 1, 1f);""";
        String parameters = "@GlobalId int i, int n, float[] x, float[] sums";
        for (String variant : new String[] {"wgsl subgroups vectors", "wgsl proved subgroups vectors", "ptx proved"})
            assertThat(count(after("combine-atomics (" + variant + ")", parameters, body), "subgroup.sum"))
                    .isEqualTo(2);
    }

    @Test
    void theHostProvesASearchWhoseConditionHasTwoHalves() {
        String search = "int j = 0; while (j < n && x[j] != i && x[j] % 2 == 0) j++; out[i] = j;";
        assertThat(after("prune-proved (ptx proved)", "@GlobalId int i, int n, int[] x, int[] out", search))
                .doesNotContain("check", "both", "%");
    }

    @Test
    void aStoreWaitsForItsNeighbours() {
        String body = "out[3 * i] = x[i]; out[3 * i + 1] = x[x[i]]; out[3 * i + 2] = %s;";
        String parameters = "@GlobalId int i, int[] x, int[] out";
        assertThat(after("store-late", parameters, body.formatted("x[0]"))).containsPattern("(\\s+out\\[[^\\n]+){3}$");
        assertThat(after("store-late", parameters, body.formatted("out[x[0]]")))
                .doesNotContainPattern("(\\s+out\\[[^\\n]+){3}$");
    }

    @Test
    void bothBoundsOfAMergeAreReadOnce() {
        String merge = """
                int a = starts[i];
                int b = starts[n];
                while (a < starts[i + 1] && b < starts[n + 1]) if (x[a] < x[b]) a++; else b++;
                out[i] = a;""";
        assertThat(firstLoop(after("hoist", "@GlobalId int i, int n, int[] starts, int[] x, int[] out", merge)))
                .doesNotContainPattern("starts('\\d+)?\\[");
    }

    @Test
    void aShortChainOfTestsBecomesSelections() {
        String members = """
                static int grade(int v, int n) { if (v < 3) return 1; if (v < 9) return %s; return v * 2; }
                @Kernel static void k(@GlobalId int i, int n, int[] x) { x[i] = grade(x[i], n); }""";
        assertThat(inClass("select", members.formatted("v + n"))).containsOnlyOnce("if ");
        assertThat(inClass("select", members.formatted("v / n"))).doesNotContain("select(");
    }

    @Test
    void theItemsAtAnEdgeRunTogetherUnlessARepeatWouldShow() {
        String stage = "coarsen (wgsl x4)";
        assertThat(after(stage, PLANE, "if (row > i) return;" + DOT)).doesNotContain("one_by_one");
        assertThat(after(stage, PLANE, DOT + "Atomics.add(c, 0, sum);")).contains("one_by_one");
    }

    @Test
    void theHostTakesOverTheChecksThatNoDataDecides() {
        String gather = "int sum = 0; for (int k = i; k < n; k += 2) sum += x[from[k]]; x[i / n] = sum;";
        assertThat(after("prune-proved (wgsl proved)", "@GlobalId int i, int n, int[] from, int[] x", gather))
                .containsOnlyOnce("check ")
                .contains("check index <u x.length", "$global_id.x /u $n");
    }

    @Test
    void theHostWorksOutAFactorForEachDivisorThatItKnows() {
        String parameters = "@GlobalId int i, int n, int[] x, int[] out";
        String body = "out[i] = x[i] / n + x[i] % out.length + n / x[i];";
        assertThat(after("prune-proved (ptx proved)", parameters, body))
                .contains("$factor($n)", "$shift($n)", "$factor(out.length)", "$n / ")
                .doesNotContain("/ $n", "%");
        assertThat(after("prune-proved (wgsl proved)", parameters, body)).doesNotContain("$factor");
        assertThat(after("prune-proved (wgsl proved)", parameters.replace("int[]", "long[]"), body))
                .contains("$factor($n)");
    }

    @Test
    void aSearchKeepsTheElementAtWhichItStopped() {
        String members = """
                static int find(int at, int[] x) { while (x[at] < 0) at++; return at; }
                @Kernel static void k(@GlobalId int i, int[] x, long[] out) { out[i] = x[find(i, x)]; }""";
        assertThat(inClass("prune-simplified", members)).containsOnlyOnce("x[");
    }

    @Test
    void aStencilHasACopyWithoutItsClamps() {
        String blur = """
                float sum = 0;
                for (int d = -2; d <= 2; d++) sum += a[row * n + Math.min(Math.max(i + d, 0), n - 1)];
                c[row * n + i] = sum;""";
        String both = after("coarsen (ptx proved x4)", PLANE, blur);
        String interior = both.substring(both.indexOf("$workgroup_id.x"), both.indexOf("} else {"));
        assertThat(interior).contains("a[").doesNotContain("min(", "max(");
        assertThat(both).contains("min(");
    }

    @Test
    void loadsStartBeforeACallWithBranches() {
        String code = after(
                "load-early (wgsl proved vectors)",
                "@GlobalId int i, double[] x, int[] y, double[] out",
                "double sine = Math.sin(x[i]); out[i] = sine * y[i];");
        assertThat(code).containsPattern("(?s)= y\\S*\\[.*DoubleMath.sin");
    }

    @Test
    void anArrayWhoseGuardIsNotUnderstoodKeepsAllItsChecks() {
        String flat = "int x = i % n; if (x > 0 && x < n - 1) out[i] = twice[i] = in[i - 1] + in[i + 1];";
        String code =
                after("prune-proved (ptx proved)", "@GlobalId int i, int n, int[] in, int[] out, int[] twice", flat);
        assertThat(count(code, "<u in.length")).isEqualTo(2);
        assertThat(code).doesNotContain("<u out.length");
    }

    @Test
    void rowsAreTakenAsAlignedOnlyWhereAccessesCanBeMerged() {
        assertThat(after("align-rows (ptx proved aligned)", PLANE, DOT)).contains("$n & -4");
        String copy = "c[row * n + i] = a[row * n + i];";
        assertThat(after("align-rows (wgsl proved aligned)", PLANE.replace("float", "byte"), copy))
                .contains("$n & -4");
        assertThat(after("vectorise (wgsl proved vectors)", PLANE, copy)).doesNotContain("& -4");
    }

    @Test
    void neighbouringBytesOfUnknownAlignmentShareTheirWords() {
        String four = "out[i] = x[i + n] + x[i + n + 1] + x[i + n + 2] + x[i + n + 3] + x[2 * i];";
        String code = after("load-runs (wgsl proved vectors)", "@GlobalId int i, int n, byte[] x, int[] out", four);
        assertThat(count(code, "x[run(")).isEqualTo(4);
    }

    @Test
    void aThreadTakesNeighbouringBytesWhereTheyFillAWord() {
        String parameters = "@GlobalId int i, int n, byte[] in, byte[] out";
        assertThat(after("coarsen (ptx x4)", parameters, "out[i] = in[i + n];")).contains("out[first_item + 3]");
        assertThat(after("coarsen (ptx x4)", parameters, "out[i + n] = in[i];")).contains("in[first_item + 768]");
        assertThat(after("coarsen (ptx x4)", parameters, "if (in[i] > n) out[i] = 1;"))
                .contains("out[first_item + 768]");
    }

    @Test
    void theChecksOfGathersInSmallBranchesWaitForTheEnd() {
        String marks = "if (x[from[i]] < 0) out[from[i]] = 1; if (x[from[i + 1]] < 0) out[from[i + 1]] = 2;";
        String code = after("batch-checks (ptx proved)", "@GlobalId int i, int[] from, int[] x, byte[] out", marks);
        assertThat(code).containsSubsequence("]? = 1", "]? = 2", "if not(fine", "check ");
        assertThat(code.substring(0, code.indexOf("if not(fine"))).doesNotContain("check ");
    }

    @Test
    void foldsConstantsThroughVariables() {
        assertThat(after("propagate", "@GlobalId int i, int[] x", "int v = 6; v *= 7; if (v > 50) v = i; x[i] = v;"))
                .contains("x[$global_id.x] = 42");
    }

    @Test
    void checksThatCannotFailAreDropped() {
        String code = after(
                "ranges",
                GROUP,
                "tile[lane] = x[i]; Workgroup.barrier(); if (lane < 128) x[i] = tile[lane + 128] + x[i];");
        assertThat(count(code, "check ")).isEqualTo(1);
        assertThat(after("ranges", GROUP, "if (lane <= 128) x[i] = tile[lane + 128];"))
                .contains("<u 256 else local_index");
    }

    @Test
    void aDivisionOfValuesThatAreNotNegativeIsUnsigned() {
        assertThat(after("ranges", "@GlobalId int i, int[] x", "x[i] = i % 10;"))
                .contains("$global_id.x %u 10");
        assertThat(after("ranges", "@GlobalId int i, int[] x", "x[i] = x[i] % 10;"))
                .contains(" % 10");
    }

    @Test
    void aLoadLeavesALoopUnlessItsArrayMayBeWritten() {
        String parameters = "@GlobalId int i, int n, float[] x, float[] y, int[] z";
        assertThat(firstLoop(after("hoist", parameters, "for (int k = 0; k < n; k++) z[i] += (int) x[0];")))
                .doesNotContain("x[");
        String sameType = "for (int k = 0; k < n; k++) y[i] += x[0];";
        assertThat(firstLoop(after("hoist", parameters, sameType))).doesNotContain("x[");
        assertThat(firstLoop(after("hoist (wgsl aliased)", parameters, sameType)))
                .contains("x[");
    }

    @Test
    void aLoadLeavesALoopWithAnAtomicOnlyIfNobodyWritesItsArray() {
        String parameters = "@GlobalId int i, float[] y, int[] z";
        String loop = "for (int k = 0; k < z[i]; k++) Atomics.add(y, k, 1f);";
        assertThat(firstLoop(after("hoist", parameters, loop))).doesNotContain("z[");
        assertThat(firstLoop(after("hoist", parameters, loop + "z[i] = 0;"))).contains("z[");
    }

    @Test
    void aLoadIsReusedUnlessItsArrayMayHaveBeenWritten() {
        String parameters = "@GlobalId int i, float[] x, float[] y, int[] z";
        assertThat(count(after("reuse", parameters, "z[i] = (int) x[i]; y[i] = x[i];"), "x["))
                .isEqualTo(1);
        assertThat(count(after("reuse", parameters, "y[i] = x[i] + 1; z[i] = (int) x[i];"), "x["))
                .isEqualTo(2);
    }

    @Test
    void checksInStraightCodeShareOneTest() {
        String code = after(
                "batch-checks",
                "@GlobalId int i, float[] x, float[] y",
                "y[i] = x[i - 2] + x[i - 1] + x[i] + x[i + 1] + x[i + 2];");
        assertThat(code.indexOf("check ")).isGreaterThan(code.indexOf("y["));
        assertThat(count(code.substring(0, code.indexOf("y[")), "x.length")).isEqualTo(2);
    }

    @Test
    void coarseningSharesLoadsBetweenRows() {
        String loop = firstLoop(after("coarsen (wgsl x4)", PLANE, DOT));
        assertThat(count(loop, "a[")).isPositive().isEqualTo(4 * count(loop, "b["));
    }

    @Test
    void alignedNeighboursAreLoadedAsAVector() {
        String parameters = "@GlobalId int i, float[] x, float[] y";
        String sum = "y[i] = x[%s] + x[%<s + 1] + x[%<s + 2] + x[%<s + 3];";
        assertThat(count(after("vectorise (wgsl vectors)", parameters, sum.formatted("4 * i")), "x[lane("))
                .isEqualTo(4);
        assertThat(after("vectorise (wgsl vectors)", parameters, sum.formatted("2 * i")))
                .doesNotContain("lane(");
    }

    @Test
    void zeroingIsDroppedOnlyWhereItCannotBeSeen() {
        String read = "Workgroup.barrier(); x[i] = tile[255 - lane];";
        String zero = "tile[$local_index] = 0.0f";
        assertThat(after("zero-shared", GROUP, "tile[lane] = 1;" + read)).doesNotContain(zero);
        assertThat(after("zero-shared", GROUP, "tile[lane / 2] = 1;" + read)).contains(zero);
        assertThat(after("zero-shared", GROUP, "if (i < 9) tile[lane] = 1;" + read))
                .contains(zero);
    }

    @Test
    void manyCallsShareOneCopyOfALargeFunction() {
        String term = "x[i] = Math.pow(x[i], 1.5);";
        assertThat(count(after("share-calls", "@GlobalId int i, double[] x", term.repeat(3)), "powFromLog("))
                .isEqualTo(3);
        assertThat(count(after("share-calls", "@GlobalId int i, double[] x", term.repeat(40)), "powFromLog("))
                .isEqualTo(1);
    }

    @Test
    void aBarrierCoversBuffersOnlyIfTheyAreUsedOnBothSides() {
        String stage = "narrow-barriers (wgsl vectors)";
        assertThat(after(stage, GROUP, "tile[lane] = 1; Workgroup.barrier(); x[i] = tile[0];"))
                .contains("barrier shared")
                .doesNotContain("buffers");
        assertThat(after(stage, GROUP + ", float[] y", "x[i] = 1; Workgroup.barrier(); y[i] = x[i ^ 1];"))
                .contains("barrier shared, buffers");
    }

    @Test
    void theListingHasEveryStageThatRanUnlessSomeAreNamed() {
        String kernel = "@Kernel static void k(@GlobalId int i, int[] x) { x[i] = 1; }";
        assertThat(Build.ofMembers(folder, kernel, "-Akernelsmith.printIr").file("KGpu.k.ir"))
                .containsSubsequence(
                        "// after check\n",
                        "region write",
                        "// after guard\n",
                        "// after flatten-breaks (wgsl vectors)\n");
        assertThat(Build.ofMembers(folder, kernel).output().resolve("KGpu.k.ir"))
                .doesNotExist();
    }
}
