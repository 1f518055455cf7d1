package dev.molt.internal.reload.carry;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.MethodSummary;
import dev.molt.internal.reload.load.EnumArguments;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.plan.ReachedCode;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;

/** Tells which fields of an enum's constant are its arguments, which the new code gives, and which are state that comes along. */
final class EnumState {
    private EnumState() {}

    /** Whether the new constant keeps what its constructor gave the field. */
    static boolean keepsNewValue(FieldPlan.Move move, Enum<?> old, Object replacement, Carry carry) {
        Object fresh = move.destination().get(replacement);
        boolean isFinal = Modifier.isFinal(move.to().getModifiers());
        if (isFinal && (DerivedStatics.isUnchangeable(fresh) || fresh instanceof Forwarder)) {
            return true;
        }
        Initializer before = SourceFacts.initializerOf(move.from());
        Initializer now = SourceFacts.initializerOf(move.to());
        if (now != null && now.kind() != Initializer.Kind.ENTANGLED) {
            // No argument has a say in it.
            return isFinal && (before == null || !before.fingerprint().equals(now.fingerprint()));
        }
        List<MethodSummary.Call> edits = ReachedCode.during(
                        carry.mapping.before().program(),
                        ScriptLoader.internalName(old.getDeclaringClass()),
                        MethodSummary.initializerOf(old.name()))
                .editedIn(carry.mapping.after().program());
        Object first = EnumArguments.firstValue(old, move.from());
        if (DerivedStatics.isUnchangeable(first) && DerivedStatics.isUnchangeable(fresh)) {
            return !edits.isEmpty() && !Objects.equals(first instanceof Enum<?> ? carry.resolve(first) : first, fresh);
        }
        return edits.stream().anyMatch(edit -> !edit.member().startsWith("<init>"));
    }
}
