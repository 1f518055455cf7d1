package dev.molt.kit;

/** Decides when the particles of one effect are born. */
final class ParticleEmitter {
    private static final int MAX_LIVING = 200_000;

    /** Makes up for rounding, so that 10 particles a second are 10 after one second, and not 9.99999. */
    private static final double TOLERANCE = 1e-6;

    final ParticleCloud cloud = new ParticleCloud();

    private final Particles settings;
    private final ParticleSource source;

    /** The seconds since the emission began. */
    private double elapsed;

    /**
     * The fraction of a particle that is carried over to the next frame. At 15 particles a second and 60 frames, each
     * frame adds 0.25, and a particle is born whenever the sum reaches 1.
     */
    private double owed;

    private boolean hasBegun;

    /** Whether the living particles' positions are relative to the actor, and not in world space. */
    private boolean isLocal;

    ParticleEmitter(Particles settings) {
        this.settings = settings;
        source = new ParticleSource(settings, cloud);
    }

    void restart() {
        elapsed = 0;
        owed = 0;
    }

    void advance(float dt, boolean emitting) {
        followSpace();
        cloud.advance(dt, settings);
        if (!emitting) {
            restart();
            return;
        }
        double span = Math.min(dt, timeLeft());
        if (span <= 0) {
            return;
        }
        hasBegun |= settings.rate > 0 || settings.burst > 0;
        owed += settings.rate * span;
        double steady = Math.floor(owed + TOLERANCE);
        owed -= steady;
        double inBursts = settings.burst * (burstsBefore(elapsed + span) - burstsBefore(elapsed));
        elapsed += span;
        if (steady + inBursts > 0) {
            source.placeAtActor();
            source.emit(limited(steady), (float) span);
            source.emit(limited(inBursts), 0);
        }
    }

    void burst(int count) {
        source.placeAtActor();
        emitBurst(count);
    }

    void burstAt(float x, float y, int count, float towardsX, float towardsY) {
        source.placeAt(x, y, towardsX, towardsY);
        emitBurst(count);
    }

    boolean finished() {
        return hasBegun && cloud.living() == 0 && !(settings.emitting && hasMoreToEmit());
    }

    /** Whether more particles are still to come from the effect's steady rate or its scheduled bursts. */
    boolean hasMoreToEmit() {
        boolean burstsAgain = settings.burst > 0 && (elapsed == 0 || settings.burstInterval > 0);
        return timeLeft() > 0 && (settings.rate > 0 || burstsAgain);
    }

    private void emitBurst(int count) {
        followSpace();
        hasBegun = true;
        source.emit(limited(count), 0);
    }

    /** Removes the particles when {@code localSpace} changes, as their positions would mean other places. */
    private void followSpace() {
        if (isLocal != settings.localSpace) {
            isLocal = settings.localSpace;
            cloud.clear();
        }
    }

    private double timeLeft() {
        return settings.duration == 0 ? Double.POSITIVE_INFINITY : settings.duration - elapsed;
    }

    private double burstsBefore(double time) {
        if (time == 0) {
            return 0;
        }
        return settings.burstInterval == 0
                ? 1
                : Math.max(1, Math.ceil(time * (1 - TOLERANCE) / settings.burstInterval));
    }

    private int limited(double count) {
        int room = MAX_LIVING - cloud.living();
        if (count > room) {
            settings.warn("have reached the limit of " + MAX_LIVING
                    + " living particles. Lower the rate, the bursts or the lifetime.");
        }
        return (int) Math.min(count, room);
    }
}
