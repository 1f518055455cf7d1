package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.Script;
import dev.molt.internal.reload.bytecode.MethodSummary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/**
 * A static final whose initializer uses something that was edited.
 *
 * @param cause the edited method, constructor or static, for people
 * @param isEditedItself whether its own initializer was edited too
 * @param onlyByConstructors whether nothing but constructors were edited, as they are when a class gains a field
 * @param isTableOfItsEnum whether it stands in an enum, and is made from constants of that enum which were edited
 */
public record StaleStatic(
        String className,
        String field,
        String cause,
        boolean isEditedItself,
        boolean onlyByConstructors,
        boolean isTableOfItsEnum) {
    /** Each comes after those that it reads. {@code edited} are the paths of the files whose code differs. */
    public static List<StaleStatic> find(Program before, Program after, Set<String> edited) {
        Map<StaleStatic, Integer> sizes = new LinkedHashMap<>();
        for (String path : before.filesWith(Trait.STATIC_FINALS)) {
            for (MethodSummary.Call initializer :
                    requireNonNull(before.unit(path)).derivedStatics()) {
                ReachedCode reached = ReachedCode.during(before, initializer.owner(), initializer.member());
                List<MethodSummary.Call> causes =
                        new ArrayList<>(reached.touches(edited) ? reached.editedIn(after) : List.of());
                boolean isEditedItself = causes.remove(initializer);
                if (!causes.isEmpty()) {
                    // What a static reads reaches less code than the static itself.
                    sizes.put(of(before, initializer, causes, isEditedItself), reached.size());
                }
            }
        }
        return sizes.keySet().stream().sorted(Comparator.comparing(sizes::get)).toList();
    }

    /** The static finals of a file whose initializers use other code than the platform's. */
    static List<MethodSummary.Call> candidatesIn(Unit unit) {
        List<MethodSummary.Call> candidates = new ArrayList<>();
        unit.classes()
                .forEach((name, type) -> unit.methods(name).forEach((member, summary) -> {
                    String field = MethodSummary.fieldOf(member);
                    if (field != null
                            && field.indexOf('$') < 0
                            && ReachedCode.isFinal(type, field)
                            && !summary.calls().stream().allMatch(call -> ReachedCode.isOfThePlatform(call.owner()))) {
                        candidates.add(new MethodSummary.Call(name, member, false));
                    }
                }));
        return candidates;
    }

    private static StaleStatic of(
            Program program, MethodSummary.Call initializer, List<MethodSummary.Call> causes, boolean isEditedItself) {
        MethodSummary.Call cause = causes.stream()
                .filter(each -> !each.member().startsWith("<init>"))
                .findFirst()
                .orElse(causes.get(0));
        boolean inEnum =
                (requireNonNull(program.classNamed(initializer.owner())).access() & Opcodes.ACC_ENUM) != 0;
        String owner = Script.simpleName(Renames.dotted(cause.owner()));
        String causeField = MethodSummary.fieldOf(cause.member());
        return new StaleStatic(
                initializer.owner(),
                requireNonNull(MethodSummary.fieldOf(initializer.member())),
                owner + "." + (causeField != null ? causeField : cause.member().replaceFirst("\\(.*", "()")),
                isEditedItself,
                cause.member().startsWith("<init>"),
                inEnum
                        && causes.stream()
                                .anyMatch(each -> each.owner().equals(initializer.owner())
                                        && MethodSummary.fieldOf(each.member()) != null));
    }
}
