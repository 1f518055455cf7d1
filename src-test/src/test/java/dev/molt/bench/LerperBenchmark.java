package dev.molt.bench;

import dev.molt.internal.reload.LiveProject;
import java.io.IOException;
import org.openjdk.jmh.annotations.Param;

/** One frame of 100,000 eased, endless lerpers that each write one float, beside a loop written for just that. */
public class LerperBenchmark extends SteadyFrame {
    private static final int LERPERS = 100_000;
    private static final float DT = 1 / 60f;

    private static final String FADER = """
            import dev.molt.*;

            public class Fader extends Component {
                final float[] values = new float[%d];

                @Override public void start() {
                    for (int i = 0; i < values.length; i++) {
                        int index = i;
                        Lerper.of(0, i).over(1 + i %% 7).ease(Ease.QUAD_IN).forever().onUpdate(v -> values[index] = v).start(this);
                    }
                }
            }
            """;

    private static final class Fade {
        float from;
        float to;
        double duration;
        double elapsed;
    }

    @Param({"Hand", "Molt"})
    public String subject;

    public static void main(String[] arguments) throws Exception {
        Jmh.compare(LerperBenchmark.class, "Hand");
    }

    @Override
    Runnable build() throws Exception {
        return subject.equals("Molt") ? molt() : byHand();
    }

    private Runnable molt() throws IOException {
        workload.write("scripts/Fader.java", FADER.formatted(LERPERS));
        LiveProject project = workload.open();
        Workload.spawn(project, "Fader");
        project.session().play();
        return () -> project.session().tick(DT);
    }

    private static Runnable byHand() {
        float[] values = new float[LERPERS];
        Fade[] fades = new Fade[LERPERS];
        for (int i = 0; i < LERPERS; i++) {
            fades[i] = new Fade();
            fades[i].to = i;
            fades[i].duration = 1 + i % 7;
        }
        return () -> {
            for (int i = 0; i < fades.length; i++) {
                Fade fade = fades[i];
                fade.elapsed += DT;
                if (fade.elapsed >= fade.duration) {
                    fade.elapsed -= fade.duration;
                }
                float t = (float) (fade.elapsed / fade.duration);
                values[i] = fade.from + (fade.to - fade.from) * t * t;
            }
        };
    }
}
