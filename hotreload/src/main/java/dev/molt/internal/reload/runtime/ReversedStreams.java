package dev.molt.internal.reload.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Makes a sequential stream of the same kind as another, with its elements in reverse order. */
final class ReversedStreams {
    private ReversedStreams() {}

    static BaseStream<?, ?> of(BaseStream<?, ?> stream) {
        List<Object> items = new ArrayList<>();
        stream.iterator().forEachRemaining(items::add);
        Collections.reverse(items);
        if (stream instanceof IntStream) {
            return items.stream().mapToInt(Integer.class::cast);
        } else if (stream instanceof LongStream) {
            return items.stream().mapToLong(Long.class::cast);
        }
        return stream instanceof DoubleStream ? items.stream().mapToDouble(Double.class::cast) : items.stream();
    }
}
