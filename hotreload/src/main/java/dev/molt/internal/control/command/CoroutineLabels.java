package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.tick.CoroutineJob;
import dev.molt.internal.core.tick.LiveTicker;
import dev.molt.internal.core.tick.WaitingCall;
import dev.molt.internal.reload.bytecode.ClassFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The lines of an {@link Inspection} that say where a component's coroutines wait. */
final class CoroutineLabels {
    private static final int MOST_COROUTINES = 20;
    private static final int MOST_CALLERS = 3;

    private CoroutineLabels() {}

    /**
     * Appends a label for each coroutine to the component's widgets. The label's JSON key {@code waitsAt} lists the
     * source positions of the coroutine's waiting calls, innermost first.
     */
    static void addTo(ArrayNode widgets, Slot slot) {
        Collection<CoroutineJob> jobs = ((LiveTicker) slot.actor().world().ticker())
                .coroutines(owner -> owner == slot)
                .values();
        jobs.stream().limit(MOST_COROUTINES).forEach(job -> {
            List<WaitingCall> calls = new ArrayList<>(job.calls());
            Collections.reverse(calls);
            widgets.addObject()
                    .put("kind", "label")
                    .put("label", calls.isEmpty() ? "a coroutine starts at its next tick" : describe(calls))
                    .set(
                            "waitsAt",
                            Json.strings(calls.stream().map(WaitingCall::place).toList()));
        });
        if (jobs.size() > MOST_COROUTINES) {
            widgets.addObject()
                    .put("kind", "label")
                    .put("label", "and " + Wording.count(jobs.size() - MOST_COROUTINES, "more coroutine"));
        }
    }

    private static String describe(List<WaitingCall> calls) {
        WaitingCall innermost = calls.get(0);
        String callers = calls.stream()
                .skip(1)
                .limit(MOST_CALLERS)
                .map(WaitingCall::place)
                .collect(Collectors.joining(", "));
        return (ClassFiles.isLambdaBody(innermost.name()) ? "a lambda" : innermost.name())
                + " waits at " + innermost.place()
                + (callers.isEmpty()
                        ? ""
                        : " (called from " + callers + (calls.size() > MOST_CALLERS + 1 ? ", ...)" : ")"));
    }
}
