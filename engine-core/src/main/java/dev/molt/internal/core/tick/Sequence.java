package dev.molt.internal.core.tick;

import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.Rewound;
import java.util.ArrayList;
import java.util.List;

/** Tween steps that run one after the other, as {@code then} chains them. */
@Rewound
public final class Sequence extends TweenStep {
    private final List<TweenStep> steps = new ArrayList<>();
    private int current;

    /**
     * Appends {@code next} to {@code first}. It extends an existing sequence where it can, so that a long chain of
     * {@code then} calls gives one flat list and not deeply nested ones.
     */
    public static TweenStep of(TweenStep first, TweenStep next) {
        if (first instanceof Sequence open && open.isBare()) {
            open.steps.add(next);
            return open;
        }
        Sequence sequence = new Sequence();
        sequence.steps.addAll(List.of(first, next));
        return sequence;
    }

    @Override
    TweenStep copyContent() {
        Sequence copy = new Sequence();
        steps.forEach(step -> copy.steps.add(step.copy()));
        return copy;
    }

    @Override
    double playLength() {
        return steps.stream().mapToDouble(TweenStep::length).sum();
    }

    @Override
    double advancePlay(double seconds, TickHandle handle) {
        double left = seconds;
        while (current < steps.size()) {
            left = steps.get(current).advance(left, handle);
            if (left == UNFINISHED || !handle.active()) {
                return UNFINISHED;
            }
            steps.get(current++).rewind();
        }
        current = 0;
        return left;
    }
}
