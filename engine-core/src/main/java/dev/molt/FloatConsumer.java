package dev.molt;

/** Takes a float, without boxing it. */
@FunctionalInterface
public interface FloatConsumer {
    void accept(float value);
}
