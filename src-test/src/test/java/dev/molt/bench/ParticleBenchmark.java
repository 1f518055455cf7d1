package dev.molt.bench;

import dev.molt.internal.reload.LiveProject;
import dev.molt.kit.Particles;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Param;

/** One frame of a fountain of 50,000 particles with gravity and drag, beside a loop written for just that. */
public class ParticleBenchmark extends SteadyFrame {
    private static final int LIVING = 50_000;
    private static final float DT = 1 / 60f;
    private static final float GRAVITY = 200;
    private static final float DRAG = 0.5f;

    /** Long enough for births and deaths to balance, as a particle lives for 1 to 3 s. */
    private static final int SETTLING_FRAMES = 300;

    private static final int RATE = LIVING / 2;

    @Param({"Hand", "Molt"})
    public String subject;

    /** Whether the speed follows a curve, which falls from 1 to 0.25. */
    @Param({"false", "true"})
    public boolean curve;

    public static void main(String[] arguments) throws Exception {
        Jmh.compare(ParticleBenchmark.class, "Hand");
    }

    @Override
    Runnable build() {
        Runnable frame = subject.equals("Molt") ? molt() : new Fountain(curve);
        for (int i = 0; i < SETTLING_FRAMES; i++) {
            frame.run();
        }
        return frame;
    }

    private Runnable molt() {
        LiveProject project = workload.open();
        Particles particles = project.session().world().spawn("fountain").add(Particles.class);
        particles.rate = RATE;
        particles.lifetime = new Particles.Between(1, 3);
        particles.gravity.set(0, GRAVITY);
        particles.drag = DRAG;
        particles.speedCurve = curve ? new float[] {1, 0.25f} : new float[0];
        project.session().play();
        return () -> project.session().tick(DT);
    }

    /** An array for each value, in which the last particle takes the place of a dead one. */
    private static final class Fountain implements Runnable {
        private static final int CAPACITY = 2 * LIVING;

        private final float[] x = new float[CAPACITY];
        private final float[] y = new float[CAPACITY];
        private final float[] velocityX = new float[CAPACITY];
        private final float[] velocityY = new float[CAPACITY];
        private final float[] age = new float[CAPACITY];
        private final float[] aging = new float[CAPACITY];
        private final float[] size = new float[CAPACITY];
        private final SplittableRandom random = new SplittableRandom(1);
        private final boolean slows;
        private int count;
        private float owed;

        Fountain(boolean slows) {
            this.slows = slows;
        }

        @Override
        public void run() {
            float kept = (float) Math.exp(-DRAG * DT);
            for (int i = 0; i < count; i++) {
                float step = slows ? DT * (1 - 0.75f * age[i]) : DT;
                velocityX[i] *= kept;
                velocityY[i] = (velocityY[i] + GRAVITY * DT) * kept;
                x[i] += velocityX[i] * step;
                y[i] += velocityY[i] * step;
                age[i] += aging[i] * DT;
            }
            for (int i = count - 1; i >= 0; i--) {
                if (age[i] >= 1) {
                    remove(i);
                }
            }
            for (owed += RATE * DT; owed >= 1; owed--) {
                emit(count++);
            }
        }

        private void remove(int i) {
            count--;
            x[i] = x[count];
            y[i] = y[count];
            velocityX[i] = velocityX[count];
            velocityY[i] = velocityY[count];
            age[i] = age[count];
            aging[i] = aging[count];
            size[i] = size[count];
        }

        private void emit(int i) {
            double heading = random.nextFloat() * 2 * Math.PI;
            float speed = 40 + 40 * random.nextFloat();
            x[i] = 0;
            y[i] = 0;
            velocityX[i] = (float) Math.cos(heading) * speed;
            velocityY[i] = (float) Math.sin(heading) * speed;
            age[i] = 0;
            aging[i] = 1 / (1 + 2 * random.nextFloat());
            size[i] = 4 + 4 * random.nextFloat();
        }
    }
}
