import java.awt.event.ItemEvent;
import javax.swing.*;

/** A Swing window with a combobox and a context menu. It prints what happens to it. */
public class Swing {
    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> {
            JComboBox<String> colour = new JComboBox<>(new String[] {"Red", "Green", "Blue"});
            colour.addItemListener(event -> {
                if (event.getStateChange() == ItemEvent.SELECTED) {
                    System.out.println("colour " + event.getItem());
                }
            });
            JLabel label = new JLabel("Colour");
            label.setLabelFor(colour);
            JPopupMenu menu = new JPopupMenu();
            menu.add("Shred").addActionListener(event -> System.out.println("shred"));
            JButton report = new JButton("Report");
            report.setComponentPopupMenu(menu);
            JPanel panel = new JPanel();
            panel.add(label);
            panel.add(colour);
            panel.add(report);
            JFrame window = new JFrame("Fixture");
            window.add(panel);
            window.setSize(400, 250);
            window.setVisible(true);
        });
    }
}
