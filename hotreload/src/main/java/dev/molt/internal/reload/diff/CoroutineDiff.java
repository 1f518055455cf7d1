package dev.molt.internal.reload.diff;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.coroutine.CodeStep;
import dev.molt.internal.reload.coroutine.CoroutineCode;
import dev.molt.internal.reload.coroutine.ResumePoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds which wait in a coroutine method's new version corresponds to each wait in the old one, for a patch and a swap
 * alike. It aligns the {@link CodeStep}s of the two versions as a diff aligns lines, so a wait is recognised by its own
 * code and by the code around it. If a match is ambiguous, it chooses none, and the save waits.
 */
public final class CoroutineDiff {
    private static final int UNCLEAR = -2;
    private static final int GONE = -3;

    // The weights of a pair of steps in the alignment. One unchanged step outweighs two similar ones, so code that has
    // moved is not taken for code that was edited.
    private static final int SAME = 8;
    private static final int SAME_BUT_FOR_NAMES = 6;
    private static final int SIMILAR = 3;

    private final CoroutineCode before;
    private final CoroutineCode after;
    private final List<CodeStep> olds;
    private final List<CodeStep> news;
    private final BiPredicate<String, String> isRenamedTo;
    private final Alignment alignment;

    /**
     * Aligns the two versions. Given an old and a new method name, {@code isRenamedTo} tests whether the edit may have
     * renamed the one to the other.
     */
    public CoroutineDiff(CoroutineCode before, CoroutineCode after, BiPredicate<String, String> isRenamedTo) {
        this.before = before;
        this.after = after;
        this.isRenamedTo = isRenamedTo;
        olds = before.steps();
        news = after.steps();
        alignment = new Alignment(olds.size(), news.size(), (i, j) -> weight(olds.get(i), news.get(j)));
    }

    public CoroutineCode before() {
        return before;
    }

    public CoroutineCode after() {
        return after;
    }

    /**
     * Returns the point of the new code at which a coroutine resumes that is waiting at {@code point} in the old code.
     * That is the matching wait or, if the edit has removed the wait, the step that followed it. Returns empty if the
     * place is ambiguous.
     */
    public Optional<ResumePoint> successor(ResumePoint point) {
        int old = before.stepOf(point.index());
        int partner = partnerOf(old);
        if (partner >= 0 && weight(olds.get(old), news.get(partner)) > 0) {
            CodeStep step = news.get(partner);
            return Optional.ofNullable(
                    point.call() == null
                            ? step.entry()
                            : step.waits().get(olds.get(old).waits().indexOf(point)));
        }
        return partner == GONE && (point.call() == null || before.isStatement(point) && !isCalledElsewhere(point))
                ? follower(old)
                : Optional.empty();
    }

    /**
     * Whether the point calls a coroutine, and an added or edited step calls a method of the same name. The call was
     * then probably not removed: it may have moved, or its method may no longer be a coroutine.
     */
    private boolean isCalledElsewhere(ResumePoint point) {
        return point.callsCoroutine()
                && IntStream.range(0, news.size())
                        .filter(j -> !isTaken(j))
                        .mapToObj(news::get)
                        .flatMap(step -> after.instructions(step.start(), step.end()).stream())
                        .anyMatch(each -> each instanceof MethodInsnNode call
                                && call.name.equals(requireNonNull(point.call()).name));
    }

    /**
     * Whether more than half of the old steps are in the new version, unchanged except for names. If so, the new method
     * is probably the old one renamed, and not an unrelated one.
     */
    public boolean isMostlyKept() {
        long kept = IntStream.range(0, olds.size())
                .filter(i -> alignment.partner(i) >= 0
                        && olds.get(i)
                                .nameless()
                                .equals(news.get(alignment.partner(i)).nameless()))
                .count();
        return 2 * kept > olds.size();
    }

    /**
     * Returns the index of the {@link CodeStep} (a statement or condition) in the new method that certainly matches the
     * old one at index {@code oldStep}. Returns a negative number if none does.
     */
    int alignedWith(int oldStep) {
        return alignment.partner(oldStep);
    }

    private int weight(CodeStep old, CodeStep now) {
        if (old.waits().size() != now.waits().size()
                || !IntStream.range(0, old.waits().size())
                        .allMatch(i -> canBecome(old.waits().get(i), now.waits().get(i)))) {
            return 0;
        } else if (old.text().equals(now.text())) {
            return SAME;
        } else if (old.nameless().equals(now.nameless())) {
            return SAME_BUT_FOR_NAMES;
        }
        boolean usesSameMembers =
                old.outline().equals(now.outline()) && old.outline().stream().anyMatch(member -> !member.isEmpty());
        return !old.waits().isEmpty() || usesSameMembers || old.opcodes().equals(now.opcodes()) ? SIMILAR : 0;
    }

    private boolean canBecome(ResumePoint old, ResumePoint now) {
        if (old.isWait() || now.isWait()) {
            return old.isWait() && now.isWait();
        }
        String from = requireNonNull(old.call()).name;
        String to = requireNonNull(now.call()).name;
        return from.equals(to) || isRenamedTo.test(from, to);
    }

    /**
     * Returns the index of the new step that matches that old one, {@link #GONE} if the edit has removed the step, or
     * {@link #UNCLEAR} if the match is ambiguous.
     */
    private int partnerOf(int old) {
        int aligned = alignment.partner(old);
        int anchored = afterSameStep(old);
        int twin = twinOf(old);
        if (aligned >= 0) {
            boolean isEdited = !olds.get(old).text().equals(news.get(aligned).text());
            // Check whether the old step's code appears unchanged elsewhere in the new method. If the step calls a
            // coroutine, it has then probably moved. That does not follow for a call such as Wait.seconds(2), as the
            // edit may only have exchanged the durations of two waits.
            boolean hasMoved = twin >= 0 && olds.get(old).waits().stream().anyMatch(ResumePoint::callsCoroutine);
            boolean isDoubtful =
                    anchored >= 0 && anchored != aligned || isEdited && (hasMoved || !keepsNeighbour(old, aligned));
            return isDoubtful ? UNCLEAR : aligned;
        } else if (anchored >= 0) {
            return anchored;
        }
        List<Integer> candidates = alignment.candidates(old);
        List<Integer> open = IntStream.range(0, news.size())
                .filter(j -> candidates.contains(j)
                        || news.get(j).text().equals(olds.get(old).text()))
                .filter(j -> !isTaken(j))
                .boxed()
                .toList();
        if (twin >= 0) {
            return open.equals(List.of(twin)) ? twin : UNCLEAR;
        }
        return open.isEmpty() && alignment.mayBeRemoved(old) ? GONE : UNCLEAR;
    }

    private boolean keepsNeighbour(int old, int now) {
        return (old == 0 ? now == 0 : now > 0 && alignment.partner(old - 1) == now - 1)
                || old + 1 < olds.size() && alignment.partner(old + 1) == now + 1;
    }

    private boolean isTaken(int now) {
        return IntStream.range(0, olds.size())
                .anyMatch(old -> alignment.partner(old) == now
                        || olds.get(old).text().equals(news.get(now).text()) && afterSameStep(old) == now);
    }

    /**
     * Returns the index of the new {@link CodeStep} whose code equals that of the old one at index {@code old}. Returns
     * {@link Alignment#NONE} unless that code occurs exactly once in each version of the method.
     */
    private int twinOf(int old) {
        return onlyMatch(old, List.of(olds.get(old).text()));
    }

    /**
     * Matches an old step by its own code together with that of the step before it. For example, a cutscene may have
     * the same pause after each spoken line, and the line before tells the pauses apart. Returns the new step's index.
     * Returns {@link Alignment#NONE} unless each version has that pair of steps exactly once, and also if the step is
     * directly repeated in only one version.
     */
    private int afterSameStep(int old) {
        int now = old == 0
                ? Alignment.NONE
                : onlyMatch(old, List.of(olds.get(old - 1).text(), olds.get(old).text()));
        return now >= 0 && isRepeated(news, now) == isRepeated(olds, old) ? now : Alignment.NONE;
    }

    private int onlyMatch(int old, List<String> texts) {
        List<Integer> found = endsOf(texts, news);
        return found.size() == 1 && endsOf(texts, olds).equals(List.of(old)) ? found.get(0) : Alignment.NONE;
    }

    private static List<Integer> endsOf(List<String> texts, List<CodeStep> steps) {
        return IntStream.range(texts.size() - 1, steps.size())
                .filter(end -> IntStream.range(0, texts.size())
                        .allMatch(i ->
                                steps.get(end - texts.size() + 1 + i).text().equals(texts.get(i))))
                .boxed()
                .toList();
    }

    private static boolean isRepeated(List<CodeStep> steps, int index) {
        return index + 1 < steps.size()
                && steps.get(index + 1).text().equals(steps.get(index).text());
    }

    /**
     * Returns where a coroutine resumes if the edit has removed the step that it waits in: at the next step that still
     * exists. Returns empty if branches lead to different next steps, or if code that was added in place of the removed
     * step makes the answer unclear.
     */
    private Optional<ResumePoint> follower(int gone) {
        Set<Integer> removed = new HashSet<>(Set.of(gone));
        Set<Integer> found = new HashSet<>();
        Deque<Integer> open = new ArrayDeque<>(removed);
        while (!open.isEmpty()) {
            Set<Integer> following = before.stepsAfter(open.pop());
            if (following.isEmpty()) {
                return Optional.empty();
            }
            for (int step : following) {
                int partner = partnerOf(step);
                if (partner != GONE) {
                    found.add(partner);
                } else if (removed.add(step)) {
                    open.add(step);
                }
            }
        }
        if (found.size() != 1 || found.contains(UNCLEAR)) {
            return Optional.empty();
        }
        int target = found.iterator().next();
        // Code that was added in place of the removed steps may be the same wait, moved into a method, or a rewritten
        // form of a step after the wait. Resuming beyond it could then skip code that has yet to run.
        List<CodeStep> added = addedAround(gone, target);
        boolean isUnclear = removed.size() > 1
                ? !added.isEmpty()
                : added.stream().anyMatch(step -> !step.waits().isEmpty());
        return isUnclear
                ? Optional.empty()
                : Optional.ofNullable(news.get(target).entry());
    }

    /**
     * Returns the steps that the edit has added in place of the removed step {@code gone}. They are looked for just
     * before {@code target}, where the coroutine would resume, and just after the last surviving step above
     * {@code gone}. Those are different places if {@code gone} ended a loop's body.
     */
    private List<CodeStep> addedAround(int gone, int target) {
        int previous = IntStream.range(0, gone).map(alignment::partner).max().orElse(Alignment.NONE);
        return IntStream.concat(
                        IntStream.iterate(target - 1, j -> j >= 0 && !isTaken(j), j -> j - 1),
                        IntStream.iterate(previous + 1, j -> j < news.size() && j != target && !isTaken(j), j -> j + 1))
                .mapToObj(news::get)
                .toList();
    }
}
