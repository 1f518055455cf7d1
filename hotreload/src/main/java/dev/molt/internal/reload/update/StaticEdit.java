package dev.molt.internal.reload.update;

import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.bytecode.StaticBlocks;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.diff.FieldFate;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.StaleStatic;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A part of a static initializer that must run again, because it or code that it uses was edited.
 *
 * @param oldName the name of its {@link StaticPart} in the old code
 * @param cause names the edited code that it uses, for messages
 */
record StaticEdit(ClassPair pair, String oldName, String name, Reason reason, String cause) {
    /**
     * Why a static field's initializer, an enum constant or the static blocks must run again. The reasons are ordered
     * by how certain it is that the edit changes the result, with the most certain first.
     */
    enum Reason {
        EDITED,
        /** The initializer itself is unchanged, but directly calls a method or reads a field that was edited. */
        USES_EDIT,
        /** The initializer may reach edited code indirectly, through a method or field that it uses. */
        REACHES_EDIT,
        /** The initializer may reach edited code, but all of that code is in constructors. */
        REACHES_CONSTRUCTOR
    }

    boolean isOfBlocks() {
        return name.equals(StaticBlocks.NAME);
    }

    /** Whether the initializer or static block was itself edited, or directly calls or reads something that was. */
    boolean isDirect() {
        return reason == Reason.EDITED || reason == Reason.USES_EDIT;
    }

    /**
     * Whether one of {@code outputs}, the fields that {@code part} sets, is a static final with a mutable object that
     * edited code may have built, as in {@code static final Level MAP = build()} after an edit of {@code build}. It is
     * false if the initializer reaches the edit only indirectly and what was edited is a field, as most objects are
     * still up to date in that case.
     */
    boolean mayOutdateObjectIn(StaticPart part, List<Field> outputs) {
        return (reason == Reason.USES_EDIT || reason == Reason.REACHES_EDIT && cause.endsWith("()"))
                && !part.isConstant()
                && outputs.stream()
                        .anyMatch(field -> SourceFacts.isDeclaredFinal(field)
                                && StaticPart.of(field).equals(part)
                                && !Likeness.isUnchangeable(OpenField.of(field).get(null)));
    }

    /** Returns the parts that were edited or use something edited, in the classes that the game has initialized. */
    static List<StaticEdit> allOf(List<ClassPair> edited, ClassMapping mapping) {
        Map<List<Object>, StaticEdit> edits = new LinkedHashMap<>();
        Consumer<StaticEdit> add = edit -> edits.merge(
                List.of(edit.pair, edit.name),
                edit,
                (one, other) -> one.reason.compareTo(other.reason) <= 0 ? one : other);
        for (ClassPair pair : edited) {
            pair.oldFields().values().stream()
                    .filter(old -> old.isStatic() && isEdited(pair, old, mapping))
                    .forEach(old -> of(pair, old.name(), Reason.EDITED, "").ifPresent(add));
            if (hasBlocks(pair)
                    && !hasSameCode(pair, StaticBlocks.NAME, StaticBlocks.NAME)
                    && !mapping.isOnlyRenamed(pair.oldUnit().path())) {
                of(pair, StaticBlocks.NAME, Reason.EDITED, "").ifPresent(add);
            }
        }
        Set<String> reshaped = edited.stream()
                .filter(ClassPair::hasOtherConstants)
                .map(pair -> ScriptLoader.internalName(pair.old()))
                .collect(Collectors.toSet());
        for (StaleStatic stale : mapping.staleStatics()) {
            ClassPair pair = ClassPair.of(stale.className(), mapping);
            if (pair != null) {
                of(pair, stale.field(), reasonOf(stale, pair, reshaped), stale.cause())
                        .ifPresent(add);
            }
        }
        return List.copyOf(edits.values());
    }

    private static Optional<StaticEdit> of(ClassPair pair, String oldName, Reason reason, String cause) {
        SourceField old = pair.oldFields().get(oldName);
        SourceField now = old == null ? null : pair.successorOf(oldName);
        if (old != null && (now == null || !now.isStatic() || now.constant() != null)) {
            return Optional.empty();
        }
        return Optional.of(
                old == null || now == null || !now.standsAlone()
                        ? new StaticEdit(pair, StaticBlocks.NAME, StaticBlocks.NAME, reason, cause)
                        : new StaticEdit(
                                pair, old.standsAlone() ? oldName : StaticBlocks.NAME, now.name(), reason, cause));
    }

    /**
     * Classifies why the static is outdated. An initializer that lists an enum's constants, as with {@code values()},
     * counts as edited if constants were added, removed or reordered.
     */
    private static Reason reasonOf(StaleStatic stale, ClassPair pair, Set<String> reshapedEnums) {
        Initializer initializer = Optional.ofNullable(pair.oldFields().get(stale.field()))
                .map(SourceField::initializer)
                .orElse(null);
        if (initializer != null && !Collections.disjoint(initializer.enumsListed(), reshapedEnums)) {
            return Reason.EDITED;
        }
        boolean isConstant = ClassPair.constants(pair.oldFields()).contains(stale.field());
        return stale.isDirect() && (isConstant || !stale.onlyByConstructors())
                ? Reason.USES_EDIT
                : stale.onlyByConstructors() ? Reason.REACHES_CONSTRUCTOR : Reason.REACHES_EDIT;
    }

    private static boolean isEdited(ClassPair pair, SourceField old, ClassMapping mapping) {
        SourceField now = pair.successorOf(old.name());
        if (now == null || old.isSynthetic() || old.constant() != null || now.resets()) {
            return false;
        }
        if ((old.access() & now.access() & Opcodes.ACC_ENUM) == 0) {
            return FieldFate.of(old, now, mapping::withNewNames) != FieldFate.KEEP;
        }
        boolean hasMoved = ClassPair.constants(pair.oldFields()).indexOf(old.name())
                != ClassPair.constants(pair.fields()).indexOf(now.name());
        return !hasSameCode(pair, old.name(), now.name())
                || hasMoved
                        && new StaticPart(pair.type(), now.name())
                                .code(mapping.after())
                                .calls("ordinal()I");
    }

    private static boolean hasBlocks(ClassPair pair) {
        return Stream.of(pair.oldUnit(), pair.unit())
                .flatMap(unit -> unit.classes().values().stream())
                .anyMatch(type -> type.members().containsKey("<clinit>()V"));
    }

    private static boolean hasSameCode(ClassPair pair, String oldName, String name) {
        Function<@Nullable MethodSummary, String> text = code -> code == null || code.isEmpty() ? "" : code.code();
        return text.apply(pair.oldCode(MethodSummary.initializerOf(oldName)))
                .equals(text.apply(pair.code(MethodSummary.initializerOf(name))));
    }
}
