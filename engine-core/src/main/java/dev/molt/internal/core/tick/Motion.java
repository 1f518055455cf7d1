package dev.molt.internal.core.tick;

import dev.molt.Ease;
import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.Rewound;

/** A tween of one value from its start to its end, with a duration and an ease. */
@Rewound
public final class Motion extends TweenStep {
    private final Channel channel;
    private double duration;
    private Ease ease = Ease.LINEAR;
    private double elapsed;
    private boolean yoyo;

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
    TweenStep copyContent() {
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
    double advancePlay(double seconds, TickHandle handle) {
        elapsed += seconds;
        if (elapsed >= duration - Durations.TOLERANCE) {
            channel.accept(isBackwards() ? 0 : 1);
            double left = elapsed - duration;
            elapsed = 0;
            return left;
        }
        // If the previous step of a sequence ended exactly with this frame, no time has passed for this step. Do not
        // call the script's callback then, so that the frame shows the previous step's end value.
        if (elapsed > Durations.TOLERANCE) {
            channel.accept(ease.apply((float) (isBackwards() ? 1 - elapsed / duration : elapsed / duration)));
        }
        return UNFINISHED;
    }

    private boolean isBackwards() {
        return yoyo && played() % 2 == 1;
    }
}
