package dev.kernelsmith.runtime.jvm.run;

import java.lang.reflect.Array;
import java.util.Arrays;

/**
 * The arrays that stand for ranges of others in one launch, since Java's own cannot overlap. A view gives the kernel its
 * length and its rows, and each access to an element goes on to the <em>holder</em>. Any other array holds itself.
 */
public final class Views {
    private record View(Object array, Object holder, int start) {}

    private View[] views = {};

    /** Makes an array for a range of the holder's outermost elements. */
    Object of(Object holder, int start, int length) {
        if (length == Array.getLength(holder)) {
            return holder;
        }
        Object array = Array.newInstance(holder.getClass().getComponentType(), length);
        if (holder instanceof Object[]) {
            System.arraycopy(holder, start, array, 0, length);
        }
        views = Arrays.copyOf(views, views.length + 1);
        views[views.length - 1] = new View(array, holder, start);
        return array;
    }

    public boolean isEmpty() {
        return views.length == 0;
    }

    public Object holderOf(Object array) {
        for (View view : views) {
            if (view.array == array) {
                return view.holder;
            }
        }
        return array;
    }

    public int startOf(Object array) {
        for (View view : views) {
            if (view.array == array) {
                return view.start;
            }
        }
        return 0;
    }
}
