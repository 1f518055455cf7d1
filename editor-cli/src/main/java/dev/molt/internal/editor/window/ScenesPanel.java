package dev.molt.internal.editor.window;

import dev.molt.internal.control.command.Command;
import dev.molt.internal.core.report.Log;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Font;
import java.awt.event.KeyEvent;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;

/** The project's scenes, each of which can serve as a prefab: open one, make one, or drag one into the viewport. */
final class ScenesPanel extends JPanel {
    private static final long serialVersionUID = 1;

    private final AsyncCommands asyncCommands;
    private final ActorSelection selection;
    private final Saving saving;
    private final LogPanel log;
    private final JList<String> list = new JList<>();
    private List<String> names = List.of();
    private String openScene = "";

    ScenesPanel(AsyncCommands asyncCommands, ActorSelection selection, Saving saving, LogPanel log) {
        super(new BorderLayout());
        this.asyncCommands = asyncCommands;
        this.selection = selection;
        this.saving = saving;
        this.log = log;
        Box header = Box.createHorizontalBox();
        header.setBorder(BorderFactory.createEmptyBorder(0, Theme.GAP, 2, 2));
        header.add(Theme.heading("Scenes, prefabs"));
        header.add(Box.createHorizontalGlue());
        header.add(Theme.tool("New", "Make an empty scene, and open it", this::create));
        add(header, BorderLayout.NORTH);
        add(Theme.scrolling(list));
        list.setName("scenes");
        list.setToolTipText("Double-click to open. Drag into the viewport to place an instance.");
        list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        list.setCellRenderer(Theme.plain(new NameRenderer()));
        list.setDragEnabled(true);
        list.setTransferHandler(DragPayload.source(DragPayload.SCENE, list::getSelectedValue));
        list.registerKeyboardAction(
                event -> openSelected(), KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0), WHEN_FOCUSED);
        Theme.onDoubleClick(list, this::openSelected);
        asyncCommands.events().onScenes(this::showNames);
    }

    void setOpenScene(String name) {
        if (!name.equals(openScene)) {
            openScene = name;
            // Clear the selection, as its ids would mean other actors in the new scene.
            selection.set(ActorSelection.NONE);
            list.repaint();
        }
    }

    private void showNames(List<String> now) {
        if (!now.equals(names)) {
            String selected = list.getSelectedValue();
            names = now;
            list.setListData(now.toArray(String[]::new));
            list.setSelectedValue(selected, false);
        }
    }

    private void openSelected() {
        String name = list.getSelectedValue();
        if (name != null) {
            leaveBy(new Command.OpenScene(name));
        }
    }

    private void create() {
        Dialogs.askText(getRootPane(), "New scene", "Name", "")
                .ifPresent(name -> leaveBy(new Command.CreateScene(name)));
    }

    private void leaveBy(Command opening) {
        saving.beforeOpening(() -> asyncCommands.ask(opening, reply -> {
            log.append(new Log.Entry(reply.ok() ? Log.Level.INFO : Log.Level.WARNING, reply.text()));
            if (reply.ok()) {
                selection.set(ActorSelection.NONE);
            }
        }));
    }

    private final class NameRenderer extends DefaultListCellRenderer {
        private static final long serialVersionUID = 1;

        @Override
        public Component getListCellRendererComponent(
                JList<?> from, Object name, int index, boolean picked, boolean focused) {
            boolean isOpen = name.equals(openScene);
            super.getListCellRendererComponent(
                    from, Theme.oneLine(name.toString()) + (isOpen ? " (open)" : ""), index, picked, focused);
            setIcon(ActorIcon.INSTANCE);
            setFont(getFont().deriveFont(isOpen ? Font.BOLD : Font.PLAIN));
            return this;
        }
    }
}
