package dev.molt.internal.reload.compile;

import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.eclipse.jdt.internal.compiler.ASTVisitor;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.SwitchExpression;
import org.eclipse.jdt.internal.compiler.ast.SwitchStatement;
import org.eclipse.jdt.internal.compiler.ast.TryStatement;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.lookup.BlockScope;
import org.eclipse.jdt.internal.compiler.lookup.ClassScope;
import org.eclipse.jdt.internal.compiler.lookup.CompilationUnitScope;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeConstants;
import org.eclipse.jdt.internal.compiler.util.Util;
import org.jspecify.annotations.Nullable;

/** Reads from a compiled syntax tree what class files do not say: where things are declared, and which are scripts. */
final class Declarations extends ASTVisitor {
    static final String COMPONENT = "dev/molt/Component";

    final List<String> types = new ArrayList<>();
    final List<String> scripts = new ArrayList<>();
    final Map<String, Integer> lines = new HashMap<>();
    final List<Diagnostic> diagnostics = new ArrayList<>();
    final int packageOffset;

    /** The source offsets, by line, of the try statements inside switch expressions. See {@link Verifier} for why. */
    final NavigableMap<Integer, Integer> triesInSwitches = new TreeMap<>();

    private final SourceFile source;
    private final int[] lineEnds;
    private int openSwitches;

    Declarations(SourceFile source, CompilationUnitDeclaration unit) {
        this.source = source;
        packageOffset = unit.currentPackage == null ? 0 : unit.currentPackage.sourceStart;
        lineEnds = unit.compilationResult.getLineSeparatorPositions();
        for (TypeDeclaration type : unit.types == null ? new TypeDeclaration[0] : unit.types) {
            if (type.binding != null) {
                types.add(String.valueOf(type.binding.constantPoolName()));
            }
        }
        if (!unit.compilationResult.hasErrors()) {
            unit.traverse(this, unit.scope);
        }
    }

    @Override
    public boolean visit(TypeDeclaration type, CompilationUnitScope scope) {
        return note(type);
    }

    @Override
    public boolean visit(TypeDeclaration type, ClassScope scope) {
        return note(type);
    }

    @Override
    public boolean visit(TypeDeclaration type, BlockScope scope) {
        return note(type);
    }

    /** JDT calls this method for switch expressions too, as they extend {@code SwitchStatement}. */
    @Override
    public boolean visit(SwitchStatement node, BlockScope scope) {
        openSwitches += node instanceof SwitchExpression ? 1 : 0;
        return true;
    }

    @Override
    public void endVisit(SwitchStatement node, BlockScope scope) {
        openSwitches -= node instanceof SwitchExpression ? 1 : 0;
    }

    @Override
    public boolean visit(TryStatement statement, BlockScope scope) {
        if (openSwitches > 0) {
            triesInSwitches.putIfAbsent(lineOf(statement.sourceStart), statement.sourceStart);
        }
        return true;
    }

    private boolean note(TypeDeclaration type) {
        // Skip a class that is declared in unreachable code. JDT generates no class file for it, so it has no binary
        // name.
        if (type.binding == null || type.binding.constantPoolName() == null) {
            return false;
        }
        String name = String.valueOf(type.binding.constantPoolName());
        lines.put(name, lineOf(type.sourceStart));
        for (FieldDeclaration field : type.fields == null ? new FieldDeclaration[0] : type.fields) {
            if (field.name != null) {
                lines.put(name + "." + String.valueOf(field.name), lineOf(field.sourceStart));
            }
        }
        if (isComponent(type.binding)) {
            diagnostics.addAll(NearMisses.in(type, source));
        }
        if (isComponent(type.binding) && !type.binding.isAbstract()) {
            String problem = whyNotAScript(type);
            if (problem == null) {
                scripts.add(name);
            } else {
                diagnostics.add(source.at(type.sourceStart, true, problem));
            }
        }
        return true;
    }

    private static @Nullable String whyNotAScript(TypeDeclaration type) {
        String name = String.valueOf(type.name);
        if (type.binding.isLocalType()) {
            return "a component cannot be an anonymous or local class, as Molt has no constructor to call. Declare it as a static class.";
        }
        if (type.binding.isMemberType() && !type.binding.isStatic()) {
            return "the component " + name + " is an inner class, so it has no usable constructor. Make it static.";
        }
        if (Arrays.stream(type.binding.getMethods(TypeConstants.INIT))
                .noneMatch(method -> method.parameters.length == 0)) {
            return "the component " + name + " has no constructor without arguments. Add '" + name
                    + "() {}', or make the class abstract.";
        }
        return null;
    }

    private static boolean isComponent(ReferenceBinding type) {
        for (ReferenceBinding above = type.superclass(); above != null; above = above.superclass()) {
            if (String.valueOf(above.constantPoolName()).equals(COMPONENT)) {
                return true;
            }
        }
        return false;
    }

    private int lineOf(int offset) {
        return Util.getLineNumber(offset, lineEnds, 0, lineEnds.length - 1);
    }
}
