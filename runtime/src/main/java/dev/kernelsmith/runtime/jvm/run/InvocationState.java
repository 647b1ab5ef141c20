package dev.kernelsmith.runtime.jvm.run;

import dev.kernelsmith.runtime.jvm.site.Site;
import dev.kernelsmith.runtime.jvm.split.HeapFrame;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One invocation as the rewritten code sees it. Every copied method takes this as an extra, last parameter, and the
 * public members are for that code alone.
 */
public final class InvocationState {
    /** The global ids. */
    public int x;

    public int y;
    public int z;

    /** True from a stop until the stop is reached again: methods save themselves and return, or restore themselves. */
    public boolean suspended;

    /** What the kernel has returned, boxed: in a lane its own value, and after a row that row's values combined. */
    public @Nullable Object returned;

    /** Bit 0, 1 or 2 is set if the invocation is past the grid along X, Y or Z. */
    int pastAxes;

    /** The places for which it has read data from past the grid. */
    final BitSet fed = new BitSet(0);

    int stop;
    long operand;
    int source;
    long result;

    private final Execution execution;
    private final Observer observer;
    private final int lane;

    // Kernels do not recurse, so each method has its own fixed places in these.
    private final long[] words;
    private final Object[] references;

    InvocationState(Execution execution, Observer observer, int lane) {
        this.execution = execution;
        this.observer = observer;
        this.lane = lane;
        words = new long[execution.loaded().savedWords()];
        references = new Object[execution.loaded().savedReferences()];
    }

    public int gridSize(int axis) {
        return execution.geometry().extent(axis);
    }

    public int workgroupCount(int axis) {
        return execution.geometry().workgroupCount(axis);
    }

    public boolean isPast(int axes) {
        return (pastAxes & axes) != 0;
    }

    /** Stands for {@code Workgroup.inGrid}. */
    public boolean inGrid() {
        return pastAxes == 0;
    }

    /** Stands for {@code Subgroup.size}. */
    public int size() {
        return Geometry.SUBGROUP_SIZE;
    }

    /** Stands for {@code Subgroup.lane}. */
    public int lane() {
        return lane % Geometry.SUBGROUP_SIZE;
    }

    /** Stands for {@code Workgroup.flatIndex}. */
    public int flatIndex() {
        return lane;
    }

    /** Stands for {@code Workgroup.width}. */
    public int width() {
        return execution.geometry().width();
    }

    /** Stands for {@code Workgroup.height}. */
    public int height() {
        return execution.geometry().lanes() / width();
    }

    /** Arrives at a stop. The invocation comes after the operands, which are on the stack already. */
    public static void suspend(long operand, int source, InvocationState invocation, int stop) {
        invocation.operand = operand;
        invocation.source = source;
        invocation.stop = stop;
        invocation.suspended = true;
    }

    /** Leaves the stop with its result. */
    public long resume() {
        suspended = false;
        return result;
    }

    public static void saveWord(long word, InvocationState invocation, int place) {
        invocation.words[place] = word;
    }

    public static void saveReference(Object reference, InvocationState invocation, int place) {
        invocation.references[place] = reference;
    }

    public long word(int place) {
        return words[place];
    }

    public Object reference(int place) {
        return references[place];
    }

    /** The frame of a method that is split, which is made at its first call. */
    public HeapFrame frame(int place, int size) {
        if (references[place] == null) {
            references[place] = new HeapFrame(size);
        }
        return (HeapFrame) references[place];
    }

    /** The array that really has this one's elements. */
    public Object holderOf(Object array) {
        return execution.views().holderOf(array);
    }

    /** Where they start in it. */
    public int startOf(Object array) {
        return execution.views().startOf(array);
    }

    /** Faults, or returns what a read outside the array gives. */
    public double outside(int site, Object array, int index) {
        return execution.faults().outside((Site.Element) site(site), array, index);
    }

    /** The same for a row, a record or an enum. */
    public @Nullable Object outsideObjects(int site, Object array, int index) {
        return execution.faults().outsideObjects((Site.Element) site(site), (Object[]) array, index);
    }

    /** Faults if an element of a local array is null, which a GPU cannot hold. */
    public void checkSet(int site, Object array, int index) {
        if (((Object[]) array)[index] == null) {
            execution.faults().unset((Site.Element) site(site), array);
        }
    }

    /** Stands for {@code array.length} where the array may be a row outside a padded one. */
    public static int lengthOf(Object array, InvocationState invocation) {
        return invocation.execution.faults().lengthOf(array);
    }

    /** Faults, unless the kernel has opted out. */
    public void divideByZero(int site) {
        execution.faults().divideByZero(site(site));
    }

    /** The same for a method of the JDK that has thrown. */
    public static void callFailed(RuntimeException thrown, InvocationState invocation, int site) {
        invocation.execution.faults().callFailed((Site.Call) invocation.site(site), thrown);
    }

    /** Comes to a site that may read data from past the grid, or use it as this value. */
    public void bring(int site, double value) {
        if (pastAxes != 0) {
            execution.loaded().overshoot().arrive(site, execution.launch(), pastAxes, fed, value == 0);
        }
    }

    public void access(int site, Object array, int index) {
        observer.access(lane, (Site.Element) site(site), array, index, false);
    }

    public void store(int site, Object array, int index, long oldWord, long newWord) {
        observer.access(lane, (Site.Element) site(site), array, index, oldWord != newWord);
    }

    public void storeObject(int site, Object array, int index, @Nullable Object value) {
        observer.access(lane, (Site.Element) site(site), array, index, !Values.same(((Object[]) array)[index], value));
    }

    public void enterBlock(int site) {
        observer.enterBlock(lane, (Site.Block) site(site));
    }

    public void enterCall(int site) {
        observer.enterCall(lane, site);
    }

    public void leaveCall() {
        observer.leaveCall(lane);
    }

    private Site site(int number) {
        return execution.loaded().site(number);
    }
}
