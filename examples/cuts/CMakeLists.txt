mordant_program(cuts
    SOURCES doorway.cpp forearm.cpp main.cpp props.cpp tower.cpp
    LIBRARIES studio CLI11::CLI11)
set_target_properties(cuts PROPERTIES UNITY_BUILD ON)
