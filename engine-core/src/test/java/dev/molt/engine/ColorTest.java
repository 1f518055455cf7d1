package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Color;
import org.junit.jupiter.api.Test;

class ColorTest {
    @Test
    void lerpMixesEachPartAndGivesTheEndsExactly() {
        Color from = Color.hex("#12345678");
        Color to = Color.hex("#fedcba");

        assertThat(from.lerp(to, 0)).isEqualTo(from);
        assertThat(from.lerp(to, 1)).isEqualTo(to);
        assertThat(Color.RED.lerp(Color.BLUE.withAlpha(0), 0.25f)).isEqualTo(new Color(0.75f, 0, 0.25f, 0.75f));
    }
}
