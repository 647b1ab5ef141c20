package dev.kernelsmith.runtime.webgpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.TestDevices;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StagingPoolTest {
    @Test
    void aFullPoolMakesRoomForTheSizeInUse() {
        Adapter adapter = TestDevices.adapter();
        Resources resources =
                new Resources(adapter.open(), adapter.capabilities(), Policy.of(adapter.capabilities(), 1), Set.of());
        StagingPool pool = new StagingPool(resources.queue(), Buffer.Usage.DOWNLOAD, 4096);
        try {
            List<Staging> large =
                    Stream.generate(() -> pool.take(1024)).limit(4).toList();
            large.forEach(pool::give);
            Staging small = pool.take(512);
            pool.give(small);
            assertThat(pool.take(512)).isSameAs(small);
            assertThat(Stream.generate(() -> pool.take(1024)).limit(4).filter(large::contains))
                    .hasSize(3);
        } finally {
            resources.queue().awaitUninterruptibly(resources.queue().added());
            pool.releaseAll();
            resources.close();
        }
    }
}
