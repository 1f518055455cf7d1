package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.molt.Component;
import dev.molt.MoltException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeScaleTest {
    private TestGame game;

    static class Freezer extends Component {
        final List<Float> dts = new ArrayList<>();

        @Override
        public void update(float dt) {
            world().setTimeScale(0);
        }

        @Override
        public void lateUpdate(float dt) {
            dts.add(dt);
        }
    }

    static class Alarm extends Component {
        long rangAt;

        @Override
        public void start() {
            ticker().after(this, 7, () -> rangAt = world().frame() + 1);
        }
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        game = new TestGame(folder, TimeScaleTest.class);
    }

    @ParameterizedTest
    @CsvSource({"1, 420", "0.5, 840", "0.7, 600", "4, 105"})
    void timersAndTheClockFollowTheScaleWithoutDrift(double scale, int frames) {
        Alarm alarm = game.world.spawn("a").add(Alarm.class);
        game.world.setTimeScale(scale);
        game.session.step(frames);

        assertThat(alarm.rangAt).isEqualTo(frames);
        assertThat(game.world.time()).isCloseTo(7, within(1e-9));
    }

    @Test
    void aChangeCountsFromTheNextFrameAndEndsWithPlay() {
        Freezer freezer = game.world.spawn("a").add(Freezer.class);
        game.session.step(3);

        assertThat(freezer.dts).containsExactly(1 / 60f, 0f, 0f);
        assertThat(game.world.time()).isEqualTo(1 / 60.0);
        game.session.stop();
        assertThat(game.world.timeScale()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1, 101, Double.NaN})
    void anImpossibleScaleIsRefused(double scale) {
        assertThatThrownBy(() -> game.world.setTimeScale(scale))
                .isInstanceOf(MoltException.class)
                .hasMessageContaining("from 0 to 100");
    }
}
