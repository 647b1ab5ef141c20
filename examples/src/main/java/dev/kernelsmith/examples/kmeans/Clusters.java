package dev.kernelsmith.examples.kmeans;

/**
 * What k-means works on. A point or a centre is a row of its array.
 *
 * @param labels the cluster of each point
 * @param squaredDistances from each point to the centre of its cluster
 * @param sizes the number of points in each cluster
 */
@SuppressWarnings("ArrayRecordComponent")
record Clusters(float[][] points, float[][] centres, int[] labels, float[] squaredDistances, int[] sizes) {
    /** Returns the square of the distance from a point to a centre. */
    float squaredDistance(int point, int cluster) {
        float[] from = points[point];
        float[] to = centres[cluster];
        float sum = 0;
        for (int column = 0; column < from.length; column++) {
            float apart = from[column] - to[column];
            sum += apart * apart;
        }
        return sum;
    }
}
