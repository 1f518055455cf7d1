package dev.molt.engine;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molt.Ease;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each curve against its published closed form, where {@link Ease} derives it by mirroring. */
class EaseTest {
    private static double published(Ease ease, double x) {
        String name = ease.name();
        int power = 2 + List.of("QUAD", "CUBIC", "QUART", "QUINT").indexOf(name.split("_")[0]);
        double back = 1.70158;
        double wide = back * 1.525;
        double wave = sin((20 * x - 11.125) * 2 * PI / 4.5);
        return switch (ease) {
            case LINEAR -> x;
            case QUAD_IN, CUBIC_IN, QUART_IN, QUINT_IN -> pow(x, power);
            case QUAD_OUT, CUBIC_OUT, QUART_OUT, QUINT_OUT -> 1 - pow(1 - x, power);
            case QUAD_IN_OUT, CUBIC_IN_OUT, QUART_IN_OUT, QUINT_IN_OUT ->
                x < 0.5 ? pow(2, power - 1) * pow(x, power) : 1 - pow(-2 * x + 2, power) / 2;
            case SINE_IN -> 1 - cos(x * PI / 2);
            case SINE_OUT -> sin(x * PI / 2);
            case SINE_IN_OUT -> -(cos(PI * x) - 1) / 2;
            case EXPO_IN -> pow(2, 10 * x - 10);
            case EXPO_OUT -> 1 - pow(2, -10 * x);
            case EXPO_IN_OUT -> x < 0.5 ? pow(2, 20 * x - 10) / 2 : (2 - pow(2, -20 * x + 10)) / 2;
            case CIRC_IN -> 1 - sqrt(1 - x * x);
            case CIRC_OUT -> sqrt(1 - pow(x - 1, 2));
            case CIRC_IN_OUT -> x < 0.5 ? (1 - sqrt(1 - pow(2 * x, 2))) / 2 : (sqrt(1 - pow(-2 * x + 2, 2)) + 1) / 2;
            case BACK_IN -> (back + 1) * pow(x, 3) - back * x * x;
            case BACK_OUT -> 1 + (back + 1) * pow(x - 1, 3) + back * pow(x - 1, 2);
            case BACK_IN_OUT ->
                x < 0.5
                        ? pow(2 * x, 2) * ((wide + 1) * 2 * x - wide) / 2
                        : (pow(2 * x - 2, 2) * ((wide + 1) * (x * 2 - 2) + wide) + 2) / 2;
            case ELASTIC_IN -> -pow(2, 10 * x - 10) * sin((x * 10 - 10.75) * 2 * PI / 3);
            case ELASTIC_OUT -> pow(2, -10 * x) * sin((x * 10 - 0.75) * 2 * PI / 3) + 1;
            case ELASTIC_IN_OUT -> x < 0.5 ? -pow(2, 20 * x - 10) * wave / 2 : pow(2, -20 * x + 10) * wave / 2 + 1;
            case BOUNCE_IN -> 1 - bounceOut(1 - x);
            case BOUNCE_OUT -> bounceOut(x);
            case BOUNCE_IN_OUT -> x < 0.5 ? (1 - bounceOut(1 - 2 * x)) / 2 : (1 + bounceOut(2 * x - 1)) / 2;
        };
    }

    private static double bounceOut(double x) {
        double[][] arcs = {{1, 0, 0}, {2, 1.5, 0.75}, {2.5, 2.25, 0.9375}, {3, 2.625, 0.984375}};
        double[] arc = Arrays.stream(arcs)
                .filter(each -> x < each[0] / 2.75)
                .findFirst()
                .orElseThrow();
        return 7.5625 * pow(x - arc[1] / 2.75, 2) + arc[2];
    }

    @ParameterizedTest
    @EnumSource(Ease.class)
    void followsItsPublishedFormulaAndHitsBothEndsExactly(Ease ease) {
        for (int i = 1; i < 200; i++) {
            float t = i / 200f;
            assertThat((double) ease.apply(t)).as("at %s", t).isCloseTo(published(ease, t), within(1e-6));
        }
        assertThat(new float[] {ease.apply(-1), ease.apply(0), ease.apply(1), ease.apply(2)})
                .containsExactly(0, 0, 1, 1);
    }

    @Test
    void thereAreThirtyOne() {
        assertThat(Ease.values()).hasSize(31);
    }
}
