package dev.kernelsmith.algorithms;

import dev.kernelsmith.algorithms.matrices.Product;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a product for {@link Matrices}: an m x k matrix {@code a} times a k x n matrix {@code b}. It is immutable.
 *
 * <pre>
 * ProductShape.of(m, n, k).withTransposedB().withBatch(32)
 * </pre>
 */
public final class ProductShape {
    private final Product product;

    private ProductShape(int m, int n, int k, boolean transposesA, boolean transposesB, int batch) {
        product = new Product(m, n, k, transposesA, transposesB, batch, k);
    }

    /**
     * {@return the shape of one product whose factors are stored as they are used}
     *
     * @throws IllegalArgumentException if a size is negative
     */
    public static ProductShape of(int m, int n, int k) {
        if (m < 0 || k < 0) throw new IllegalArgumentException("a cannot be " + m + "x" + k);
        if (n < 0) throw new IllegalArgumentException("b cannot be " + k + "x" + n);
        return new ProductShape(m, n, k, false, false, 1);
    }

    /** {@return this shape, where the buffer {@code a} holds the transpose of the first factor, which is k x m} */
    public ProductShape withTransposedA() {
        return new ProductShape(product.m(), product.n(), product.k(), true, product.transposesB(), product.batch());
    }

    /** {@return this shape, where the buffer {@code b} holds the transpose of the second factor, which is n x k} */
    public ProductShape withTransposedB() {
        return new ProductShape(product.m(), product.n(), product.k(), product.transposesA(), true, product.batch());
    }

    /**
     * {@return the shape of so many such products} Each of the three buffers holds its matrices one after another.
     *
     * @throws IllegalArgumentException if the count is negative
     */
    public ProductShape withBatch(int count) {
        if (count < 0) throw new IllegalArgumentException("A batch cannot have " + count + " products");
        return new ProductShape(
                product.m(), product.n(), product.k(), product.transposesA(), product.transposesB(), count);
    }

    Product product() {
        return product;
    }

    @Override
    @SuppressWarnings("exports") // Callers need no JSpecify.
    public boolean equals(@Nullable Object other) {
        return other instanceof ProductShape shape && product.equals(shape.product);
    }

    @Override
    public int hashCode() {
        return product.hashCode();
    }

    @Override
    public String toString() {
        return product.m() + "x" + product.k() + (product.transposesA() ? " (transposed)" : "") + " times "
                + product.k() + "x" + product.n() + (product.transposesB() ? " (transposed)" : "")
                + (product.batch() == 1 ? "" : ", a batch of " + product.batch());
    }
}
