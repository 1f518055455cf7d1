package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.MethodSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The script code that some calls may run, directly or through further calls. */
public final class ReachedCode {
    private final Program program;
    private final Set<String> files = new HashSet<>();

    /** The methods' hashes, in the order in which the calls lead to them. */
    private final List<String> code = new ArrayList<>();

    private ReachedCode(Program program) {
        this.program = program;
    }

    public static ReachedCode from(Program program, List<MethodSummary.Call> calls) {
        ReachedCode reached = new ReachedCode(program);
        Graphs.reach(calls, reached::enter);
        return reached;
    }

    /** Whether some of it is in one of those files. */
    public boolean touches(Set<String> paths) {
        return !Collections.disjoint(files, paths);
    }

    public boolean sameAs(ReachedCode other) {
        return code.equals(other.code);
    }

    /** Notes the method, and returns where the call may go on: to what the method calls, inherits, or is overridden by. */
    private List<MethodSummary.Call> enter(MethodSummary.Call call) {
        Unit unit = program.owner(call.owner());
        if (unit == null) {
            return List.of();
        }
        List<MethodSummary.Call> next = new ArrayList<>();
        MethodSummary method = unit.methods(call.owner()).get(call.member());
        if (method != null) {
            files.add(unit.path());
            code.add(method.code());
            next.addAll(method.calls());
        } else {
            requireNonNull(program.classNamed(call.owner()))
                    .supertypes()
                    .forEach(above -> next.add(new MethodSummary.Call(above, call.member(), false)));
        }
        if (call.isVirtual()) {
            new TreeSet<>(program.subtypes(call.owner()))
                    .forEach(below -> next.add(new MethodSummary.Call(below, call.member(), true)));
        }
        return next;
    }
}
