package dev.molt;

/** Robert Penner's easing curves. Each maps 0 to 0 and 1 to 1; {@code BACK} and {@code ELASTIC} overshoot between. */
public enum Ease {
    LINEAR,
    QUAD_IN,
    QUAD_OUT,
    QUAD_IN_OUT,
    CUBIC_IN,
    CUBIC_OUT,
    CUBIC_IN_OUT,
    QUART_IN,
    QUART_OUT,
    QUART_IN_OUT,
    QUINT_IN,
    QUINT_OUT,
    QUINT_IN_OUT,
    SINE_IN,
    SINE_OUT,
    SINE_IN_OUT,
    EXPO_IN,
    EXPO_OUT,
    EXPO_IN_OUT,
    CIRC_IN,
    CIRC_OUT,
    CIRC_IN_OUT,
    BACK_IN,
    BACK_OUT,
    BACK_IN_OUT,
    ELASTIC_IN,
    ELASTIC_OUT,
    ELASTIC_IN_OUT,
    BOUNCE_IN,
    BOUNCE_OUT,
    BOUNCE_IN_OUT;

    /** Penner's constant for the {@code BACK} curves, which makes them overshoot by 10%. */
    private static final double BACK = 1.70158;

    private final boolean both = name().endsWith("_IN_OUT");
    private final boolean out = name().endsWith("_OUT");

    /** The curve at {@code t}, which is clamped to the range 0 to 1. */
    public float apply(float t) {
        if (t <= 0 || t >= 1) {
            return t <= 0 ? 0 : Math.min(t, 1);
        }
        if (both) {
            return (float) (t < 0.5 ? in(2.0 * t) / 2 : 1 - in(2 - 2.0 * t) / 2);
        }
        return (float) (out ? 1 - in(1.0 - t) : in(t));
    }

    /**
     * The {@code _IN} curve, from which {@code _OUT} and {@code _IN_OUT} are mirrored. Strict math keeps games
     * repeatable.
     */
    private double in(double t) {
        return switch (this) {
            case LINEAR -> t;
            case QUAD_IN, QUAD_OUT, QUAD_IN_OUT -> t * t;
            case CUBIC_IN, CUBIC_OUT, CUBIC_IN_OUT -> t * t * t;
            case QUART_IN, QUART_OUT, QUART_IN_OUT -> t * t * t * t;
            case QUINT_IN, QUINT_OUT, QUINT_IN_OUT -> t * t * t * t * t;
            case SINE_IN, SINE_OUT, SINE_IN_OUT -> 1 - StrictMath.cos(t * Math.PI / 2);
            case EXPO_IN, EXPO_OUT, EXPO_IN_OUT -> StrictMath.pow(2, 10 * (t - 1));
            case CIRC_IN, CIRC_OUT, CIRC_IN_OUT -> 1 - Math.sqrt(1 - t * t);
            case BACK_IN, BACK_OUT -> back(t, BACK);
            case BACK_IN_OUT -> back(t, BACK * 1.525);
            case ELASTIC_IN, ELASTIC_OUT -> elastic(t, 0.3);
            case ELASTIC_IN_OUT -> elastic(t, 0.45);
            case BOUNCE_IN, BOUNCE_OUT, BOUNCE_IN_OUT -> 1 - bounce(1 - t);
        };
    }

    private static double back(double t, double overshoot) {
        return t * t * ((overshoot + 1) * t - overshoot);
    }

    private static double elastic(double t, double period) {
        return StrictMath.pow(2, 10 * (t - 1)) * StrictMath.cos((t - 1) * 2 * Math.PI / period);
    }

    /**
     * Returns the {@code BOUNCE_OUT} curve: a fall and then three bounces, each a parabola half as wide as the bounce
     * before.
     */
    private static double bounce(double t) {
        double x = 2.75 * t;
        if (x < 1) {
            return x * x;
        }
        double middle = x < 2 ? 1.5 : x < 2.5 ? 2.25 : 2.625;
        double reach = x < 2 ? 0.5 : x < 2.5 ? 0.25 : 0.125;
        return 1 - reach * reach + (x - middle) * (x - middle);
    }
}
