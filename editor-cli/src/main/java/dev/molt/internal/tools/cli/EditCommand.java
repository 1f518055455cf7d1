package dev.molt.internal.tools.cli;

import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.core.display.Display;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.editor.window.WindowOpener;
import dev.molt.internal.tools.scaffold.Scaffold;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

/**
 * The command {@code molt edit}. It works like {@code molt run}, but opens the editor window, and does not begin to
 * play.
 */
@Command(name = "edit", description = "As run, but stopped, in the editor window.", sortOptions = false)
final class EditCommand extends RunCommand {
    EditCommand(MoltCommand top) {
        super(top);
    }

    @Override
    public Integer call() {
        stopped = true;
        return super.call();
    }

    @Override
    Consumer<CommandRunner> prepareWindow(Settings settings, Log log) {
        return Display.isPresent()
                ? commands -> WindowOpener.openEditor(commands, Scaffold::newScript)
                : commands -> log.warn(
                        "There is no display, so the editor window cannot open. Every edit is also a command.");
    }
}
