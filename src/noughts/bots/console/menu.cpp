#include "noughts/bots/console/menu.hpp"

#include <algorithm>
#include <ranges>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/key_forms.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {

bool is_a_menu(const Screen& screen) {
  const std::vector offers = offers_in(screen);
  return !speaks_of_cells(screen) && offers.size() > 1 &&
         std::ranges::any_of(offers, [](const Offer& offer) {
           return !offer.label.empty() || !is_numbered(offer);
         });
}

std::vector<Offer> obvious_answers(const Screen& screen) {
  const std::string_view prompt = prompt_of(screen);
  std::vector offers = offers_in(screen);
  const bool is_open = offers_in({{std::string(prompt)}}).size() < 2;
  if (is_open && mentions(prompt,
                          "name nickname username call_you nombre nome nom prénom pseudo imię imie "
                          "naam nama isim имя зовут 名字 姓名")) {
    return {{"Ann"}, {"Bob"}};
  }
  if (offers.size() < 2 && only_pauses(screen)) return {{""}};
  if (offers.size() > 2 &&
      mentions(prompt, "color* colour* couleur* cor farbe theme language idioma langue"))
    return offers;
  const auto lists_sizes = [](const Offer& offer) {
    return mentions(offer.label, "3x3 3_x_3 3×3 small classic");
  };
  if (std::ranges::any_of(offers, lists_sizes)) return {};
  if (mentions(prompt,
               "size dimension* how_big tamaño tamanho taille größe rozmiar* размер consecutive "
               "number_of_lines number_of_rows number_of_columns many_rows many_columns") ||
      (mentions(prompt, "to_win") && mentions(prompt, "many number length in_a_row") &&
       !mentions(prompt, "rounds games"))) {
    return {{"3"}};
  }
  if (offers.size() < 2 &&
      mentions(prompt, "mark marker symbol token piece símbolo simbolo symbole") &&
      !speaks_of_cells(screen) && !may_hold_a_board(screen.lines)) {
    return {{"X"}, {"O"}};
  }
  if (mentions(prompt, "how_many number_of") && mentions(prompt, "rounds games matches times"))
    return {{"1"}};
  return {};
}

bool only_pauses(const Screen& screen) {
  const std::string_view prompt = prompt_of(screen);
  return mentions(prompt,
                  "any_key a_key cualquier_tecla qualquer_tecla una_tecla uma_tecla une_touche "
                  "beliebige_taste un_tasto dowolny любую 任意键") ||
         (mentions(
              prompt,
              "press* hit presion* pulsa* aperte appuy* drück* premi wciśnij naciśnij нажми 按") &&
          mentions(prompt, "enter return intro entrée invio 回车") && !has(prompt, "1"));
}

bool asks_of_seating(const Screen& screen, const std::vector<Offer>& offers) {
  constexpr std::string_view of_starting =
      "first second start starts begin begins primero primeiro empie* empez* começ* comec* "
      "commenc* premier anfang* beginn* zuerst zaczyna* перв 先手";
  const auto is_a_mark = [](const Offer& offer) {
    return consists_of(offer.answer, "XOxo") ||
           (!offer.label.empty() && consists_of(offer.label, "XOxo"));
  };
  if (offers.size() != 2) return false;
  // Not `1 to start a game, 2 to start over`.
  const bool is_of_order =
      mentions(prompt_of(screen), "first second who") || !is_numbered(offers[0]);
  return std::ranges::all_of(offers, is_a_mark) ||
         (is_of_order && mentions(prompt_of(screen), of_starting)) ||
         std::ranges::all_of(
             offers, [&](const Offer& offer) { return mentions(offer.label, "first second"); });
}

bool complains(const Screen& screen) {
  constexpr std::string_view complaints =
      "invalid* sorry inválid* invalide incorrect* wrong try_again not_valid not_a_valid ungültig* "
      "неверн* 无效";
  return std::ranges::any_of(screen.lines | std::views::take(2),
                             [&](const std::string& line) { return mentions(line, complaints); });
}

bool chokes_on_input(const Screen& screen) {
  return screen.ending == "printed without end" ||
         mentions(text_of(screen.lines), "valueerror inputmismatch* numberformat* keyerror stoi");
}

Keys ways_to_pass(const Screen& screen) {
  Keys answers;
  for (const std::string& line : screen.lines) {
    if (!mentions(line, "start* first begin* pass skip")) continue;
    for (const Offer& offer : offers_in({{line}})) {
      const bool is_no_cell = offer.answer == "0" || !is_numbered(offer);
      if (is_no_cell && std::ranges::count(answers, offer.answer) == 0)
        answers.push_back(offer.answer);
    }
  }
  return answers;
}

std::vector<Keys> guesses_for(const Screen& screen) {
  std::vector<Keys> groups{{"1", "2", "3", "0"},
                           {"y", "n"},
                           {"X", "O"},
                           {"x", "o"},
                           {"Y", "N"},
                           {"yes", "no"},
                           {"easy", "medium", "hard"},
                           {"start", "play"}};
  // Only a search of all nine plies is sure to be a program's strongest.
  if (mentions(prompt_of(screen), "depth")) groups.insert(groups.begin(), {"1", "9"});
  // A much-followed course has its programs start so.
  if (mentions(prompt_of(screen), "command")) {
    groups.insert(groups.begin() + 1, {"start user easy", "start easy user", "start user medium",
                                       "start medium user", "start user hard", "start hard user"});
  }
  return groups;
}

bool leads_elsewhere(const Offer& offer) {
  if (mentions(offer.label, "4x4 5x5 6x6 7x7 9x9 4_x_4 5_x_5 4×4 5×5") &&
      !mentions(offer.label, "3x3"))
    return true;
  return !mentions(offer.label, "play* comput* cpu bot ai") && rank_of_level(offer.label) == 0 &&
         mentions(offer.label, "exit quit salir sair quitter beenden выход 退出 credits about");
}

}  // namespace noughts::console
