package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molt.Component;
import dev.molt.DynamicLerper;
import dev.molt.FloatConsumer;
import dev.molt.Lerper;
import dev.molt.TickHandle;
import dev.molt.Tween;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lerpers in mid-play run from a table, which must follow whatever happens around them. */
class LerperCrowdTest {
    public static class Owner extends Component {}

    @Test
    void eachKeepsItsOwnTimeWhileOthersEndAndOwnersPause(@TempDir Path folder) {
        TestGame game = new TestGame(folder, LerperCrowdTest.class);
        int count = 200;
        float[] values = new float[count];
        int[] ticks = new int[count];
        List<Owner> owners = new ArrayList<>();
        List<TickHandle> handles = new ArrayList<>();
        Random random = new Random(2);
        for (int i = 0; i < count; i++) {
            int index = i;
            owners.add(game.world.spawn("owner").add(new Owner()));
            FloatConsumer note = value -> {
                values[index] = value;
                ticks[index]++;
                if (random.nextInt(150) == 0) {
                    handles.get(random.nextInt(count)).unbind();
                    // These make the table grow in the middle of a frame.
                    Lerper.of(0, 1).over(9).onUpdate(unused -> {}).start(owners.get(index));
                }
            };
            // Both rise by one for each tick.
            Tween<?> first = i % 2 == 0
                    ? Lerper.of(0, 30).over(0.5).onUpdate(note)
                    : DynamicLerper.of(0, () -> 30).over(0.5).onUpdate(note);
            handles.add(first.then(Lerper.of(30, 630).over(10).onUpdate(note)).start(owners.get(i)));
        }
        for (int frame = 0; frame < 300; frame++) {
            owners.get(random.nextInt(count)).setEnabled(random.nextBoolean());
            boolean paused = frame % 50 == 49;
            game.world.setPaused(paused);
            int[] before = ticks.clone();
            List<Boolean> wasActive = handles.stream().map(TickHandle::active).toList();
            game.session.step(1);
            for (int i = 0; i < count; i++) {
                boolean due = wasActive.get(i) && owners.get(i).enabled() && !paused;
                if (!due || handles.get(i).active()) {
                    assertThat(ticks[i] - before[i]).isEqualTo(due ? 1 : 0);
                }
                assertThat(values[i]).isCloseTo(ticks[i], within(0.01f));
            }
        }
        assertThat(handles.stream().filter(TickHandle::active).count()).isBetween(10L, 140L);
    }
}
