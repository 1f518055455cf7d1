package dev.molt.internal.tick;

import dev.molt.Ease;
import dev.molt.TickHandle;

/** One value on its way from one end to the other. */
public final class Motion extends Phrase {
    private final Channel channel;
    private double duration;
    private Ease ease = Ease.LINEAR;
    private boolean yoyo;
    private double elapsed;

    public Motion(Channel channel) {
        this.channel = channel;
    }

    public void setDuration(double seconds) {
        duration = seconds;
    }

    public void setEase(Ease curve) {
        ease = curve;
    }

    public void setYoyo() {
        yoyo = true;
    }

    @Override
    Phrase copyContent() {
        Motion copy = new Motion(channel.copy());
        copy.duration = duration;
        copy.ease = ease;
        copy.yoyo = yoyo;
        return copy;
    }

    @Override
    double playLength() {
        return duration;
    }

    @Override
    int defaultPlays() {
        return yoyo ? 2 : 1;
    }

    @Override
    double advancePlay(double seconds, long number, TickHandle handle) {
        boolean backwards = yoyo && number % 2 == 1;
        elapsed += seconds;
        if (elapsed >= duration - Durations.TOLERANCE) {
            channel.deliver(backwards ? 0 : 1);
            double left = elapsed - duration;
            elapsed = 0;
            return left;
        }
        // With no time left over from what came before, that one's end value stands for this frame.
        if (elapsed > Durations.TOLERANCE) {
            double t = elapsed / duration;
            channel.deliver(ease.apply((float) (backwards ? 1 - t : t)));
        }
        return UNFINISHED;
    }
}
