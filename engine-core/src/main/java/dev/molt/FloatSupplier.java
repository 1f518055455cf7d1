package dev.molt;

/** Gives a float, without boxing it. */
@FunctionalInterface
public interface FloatSupplier {
    float getAsFloat();
}
